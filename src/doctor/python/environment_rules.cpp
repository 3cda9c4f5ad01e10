#include "base/paths.h"
#include "base/ranges.h"
#include "doctor/python/facts.h"
#include "doctor/python/package_rules.h"
#include "doctor/python/project_rules.h"
#include "doctor/python/remedies.h"
#include "doctor/python/wheel_rules.h"
#include "rules/fixes.h"

namespace gpustack {
namespace {

bool loads(const Workload& workload, const std::string& name) {
  return any_of(workload.files, [&](const LoadedFile& file) {
    return file.name == name && !file.path.empty() && !file.is_optional;
  });
}

std::string import_name(const Workload& workload) {
  return workload.framework != nullptr ? workload.framework->name : workload.package;
}

class EnvironmentCheck {
 public:
  EnvironmentCheck(const Environment& environment, const Machine& machine)
      : environment_(environment),
        machine_(machine),
        remedies_(environment, machine),
        any_uses_gpu_(any_of(environment.workloads, [](const Workload& workload) {
          return workload.uses_gpu && workload.after.empty();
        })) {}

  Verdict run() {
    const Strings spoiled = check_overlaps(environment_, verdict_);
    if (environment_.python.is_gone) {
      verdict_.add(
          Id::LibraryNotLoadable,
          "the Python of " + environment_.path + " is a link to a file that does not exist",
          "install the release of Python that the environment was made with, or make the "
          "environment again");
    }
    wheels();
    for (const Workload& workload : environment_.workloads) {
      const Package* own = find_package(environment_.packages, workload.package);
      // In the active environment, NVIDIA's wheels alone may be there only to build with.
      const bool is_idle = !environment_.is_named && own != nullptr && own->is_nvidias();
      if (!has(spoiled, workload.package) && !is_idle) package(workload);
    }
    for (const Reordering& reordering : environment_.reorderings) order(reordering);
    for (const Workload& program : environment_.programs) {
      Verdict own;
      check_loading(program, settled_, machine_, remedies_, own);
      check_running(program, machine_, remedies_, own);
      program.use == FileUse::Certain ? verdict_.merge(own) : verdict_.merge_as_possible(own);
    }
    if (environment_.workloads.empty() && environment_.programs.empty()) {
      const std::string what = "any GPU package in " + environment_.path +
                               ": none holds GPU code, or needs or opens CUDA's libraries";
      if (environment_.is_named && environment_.wheels.empty()) verdict_.leave_unexamined(what);
      add_unique(verdict_.not_checked, what);
    }
    check_compiling(environment_, machine_, verdict_);
    check_package_steps(environment_, verdict_);
    for (Finding& finding : verdict_.findings) {
      finding.fix = lasting(finding.fix, environment_);
      for (Fix& fix : finding.other_fixes) fix = lasting(fix, environment_);
    }
    return verdict_;
  }

 private:
  void wheels() {
    for (const Wheel& wheel : environment_.wheels) {
      WantedCuda wanted;
      for (const Workload& workload : environment_.workloads) {
        const bool uses_it = any_of(workload.libraries, [&](const LibraryUse& use) {
          return use.loaded.kind == wheel.kind;
        });
        if (workload.framework != nullptr && workload.cuda.known() && !wanted.version.known() &&
            (uses_it || !wheel.library))
          wanted = {workload.cuda, workload.title + " was built for CUDA " + workload.cuda.str()};
      }
      Verdict own;
      check_wheel(wheel, wanted, machine_, environment_.installer, any_uses_gpu_, own);
      if (own.has_error()) settled_.emplace_back(wheel.kind->key);
      verdict_.merge(own);
    }
  }

  void package(const Workload& workload) {
    if (workload.framework != nullptr && !workload.uses_gpu && !workload.damage.any()) {
      const Fix build = remedies_.other_build(workload);
      verdict_
          .add(Id::GpuNotCovered, "this " + workload.title + " is a build for the CPU alone",
               build.or_else(workload.framework->without_gpu_build)
                   .or_else("install a CUDA build of " + std::string(workload.framework->package)))
          .as(any_uses_gpu_ ? Severity::Note : Severity::Error)
          .caused_by(workload.package + " is for the CPU");
      offer_hidden_copy(workload, verdict_.findings.back());
      // A package that does use the GPU may import it.
      if (any_uses_gpu_) check_loading(workload, settled_, machine_, remedies_, verdict_);
      return;
    }
    Verdict own;
    check_loading(workload, settled_, machine_, remedies_, own);
    for (const Workload& framework : environment_.workloads) {
      if (has(workload.after, framework.package)) extension(workload, framework, own);
    }
    unless_another_comes_first(workload, own);
    if (settled_.empty()) check_requirements(environment_, workload, own);
    if (workload.framework != nullptr) check_plug_ins(environment_, workload, own);
    check_running(workload, machine_, remedies_, own);
    for (Finding& finding : own.findings) {
      if (Detail* other = first_with(finding.details, &Detail::label, "or else"))
        other->text = lasting(remedies_.other_build(workload), environment_).text();
    }
    if (workload.framework != nullptr) notes(workload, own);
    for (Finding& finding : own.findings) offer_hidden_copy(workload, finding);
    verdict_.merge(own);
  }

  /// The copy that PYTHONPATH or the user's own packages hide may be the one that was meant.
  void offer_hidden_copy(const Workload& workload, Finding& finding) const {
    if (workload.hidden_copy.empty() || finding.severity == Severity::Note) return;
    const Python& python = environment_.python;
    const std::string* entry = first_of(python.path_entries, [&](const std::string& each) {
      return is_within(workload.path, normalize_path(each));
    });
    finding.with("it is", workload.path).with("it hides", workload.hidden_copy);
    if (entry == nullptr && !is_within(workload.path, python.user_site)) return;
    finding.other_fixes.insert(finding.other_fixes.begin(), finding.fix);
    finding.fix = entry != nullptr ? drop_entry("PYTHONPATH", *entry, workload.windows)
                                   : set_variable("PYTHONNOUSERSITE", "1", workload.windows);
  }

  void extension(const Workload& workload, const Workload& framework, Verdict& own) const {
    const bool is_other_cuda = workload.cuda.known() && framework.cuda.known() &&
                               workload.cuda.major != framework.cuda.major;
    if (framework.uses_gpu && !is_other_cuda)
      return build_for_the_release(workload, framework, own);
    const std::string cause = workload.package + " does not fit";
    for (Finding& finding : own.findings) {
      if (finding.id == Id::LibraryNotLoadable)
        finding.explained_by = framework.uses_gpu ? cause : framework.package + " is for the CPU";
    }
    // Two CUDA runtimes can share a process.
    if (!is_other_cuda || (workload.stands_alone && workload.unmet.empty() && !own.has_error()))
      return;
    const Fix fix = remedies_.fit_extension(workload, framework);
    Verdict mismatch;
    mismatch
        .add(Id::CudaVersionMismatch,
             workload.title + " was built for CUDA " + workload.cuda.str() + ", but " +
                 framework.title + " for CUDA " + framework.cuda.str(),
             fix.empty() ? "build " + workload.package + " again, with CUDA " + framework.cuda.str()
                         : fix)
        .error_if(own.has_error() ||
                  has(split_list(framework.framework->companions, " "), workload.package))
        .caused_by(cause);
    own.findings.insert(own.findings.begin(), mismatch.findings[0]);
  }

  /// A package with a file for each CUDA release picks by the framework's. Some then do with the
  /// nearest.
  void build_for_the_release(const Workload& workload, const Workload& framework,
                             Verdict& own) const {
    const Package* package = find_package(environment_.packages, workload.package);
    const std::vector<Version> builds =
        package == nullptr ? std::vector<Version>() : package->cuda_builds();
    if (builds.size() < 2 || framework.cuda.parts < 2 || has(builds, framework.cuda.release()))
      return;
    own.add(Id::CudaVersionMismatch,
            workload.title + " has no build for CUDA " + framework.cuda.str() + ", which " +
                framework.title + " uses",
            remedies_.fit_extension(workload, framework))
        .with("it has", join(mapped(builds, [](const Version& each) { return each.str(); }), " "))
        .is_only_possible = true;
  }

  /// A package that brings this one and the wheels may load those for it.
  void unless_another_comes_first(const Workload& workload, Verdict& own) const {
    for (const Workload& other : environment_.workloads) {
      const Package* package = find_package(environment_.packages, other.package);
      const bool brings_it = package != nullptr && package->always_requires(workload.package);
      const auto is_supplied = [&](const UnmetNeed& need) {
        const Package* wheel = owner_of(environment_.packages, need.found_at);
        return need.purpose != Purpose::Always ||
               (other.framework != nullptr && loads(other, need.name)) ||
               (brings_it && wheel != nullptr && package->always_requires(wheel->name));
      };
      if (&other == &workload || (other.framework == nullptr && !brings_it) ||
          !all_of(workload.unmet, is_supplied))
        continue;
      for (Finding& finding : own.findings) {
        if (finding.id != Id::LibraryNotLoadable || finding.weight() != Severity::Error ||
            workload.unmet.empty())
          continue;
        finding.message += ", unless " + import_name(other) + " is imported first";
        finding.is_only_possible = true;
      }
    }
  }

  void notes(const Workload& workload, Verdict& own) const {
    const FrameworkRow& row = *workload.framework;
    const bool uses_wheels = any_of(workload.files, [](const LoadedFile& file) {
      return file.rule == SearchRule::ExtraFolder && !contains(file.path, "/Library/");
    });
    if (*row.preload_call != 0 && uses_wheels) {
      own.add(Id::LibraryNotLoadable,
              workload.title + " finds the libraries in NVIDIA's wheels only once it is told to",
              std::string("call ") + row.preload_call + " before anything else")
          .as(Severity::Note);
    }
    for (Finding& finding : own.findings) {
      const auto brings_wheels = [&](const Step& step) {
        return has(step.values, workload.with_libraries);
      };
      if (*row.preload_call != 0 && any_of(finding.fix.steps, brings_wheels))
        finding.with("then", std::string("call ") + row.preload_call + " before anything else");
    }
    const std::optional<Toolkit>& toolkit = environment_.toolkit;
    if (!row.does(kBuildsExtensions) || !toolkit || !toolkit->compiler_version.known() ||
        !workload.cuda.known() || toolkit->compiler_version.major == workload.cuda.major)
      return;
    own.add(Id::CudaVersionMismatch,
            workload.title + " runs, but will not build extensions: it was built for CUDA " +
                workload.cuda.str() + ", and nvcc is of " + toolkit->label(),
            "to build one, set CUDA_HOME to a toolkit of CUDA " +
                std::to_string(workload.cuda.major))
        .as(Severity::Note)
        .with("nvcc", toolkit->compiler);
  }

  void order(const Reordering& reordering) {
    const Workload& first = environment_.workloads[reordering.first];
    const Workload& second = environment_.workloads[reordering.second];
    Verdict alone;
    Verdict afterwards;
    Verdict first_alone;
    check_loading(second, settled_, machine_, remedies_, alone);
    check_loading(first, settled_, machine_, remedies_, first_alone);
    check_loading(reordering.outcome, settled_, machine_, remedies_, afterwards);
    if (alone.has_error() || first_alone.has_error()) return;
    for (Finding finding : afterwards.findings) {
      if (finding.weight() != Severity::Error) continue;
      finding.message = "if " + import_name(first) +
                        " is imported first, its copies stay in the process, and " +
                        finding.message;
      finding.fix = "import " + import_name(second) + " before " + import_name(first);
      finding.other_fixes.clear();
      finding.is_only_possible = true;
      verdict_.add(finding.caused_by(finding.fix.prose));
      return;
    }
  }

  const Environment& environment_;
  const Machine& machine_;
  const Remedies remedies_;
  const bool any_uses_gpu_;
  Strings settled_;
  Verdict verdict_;
};

}  // namespace

void check_environment(const Environment& environment, const Machine& machine, Verdict& verdict) {
  verdict.merge(EnvironmentCheck(environment, machine).run());
}

}  // namespace gpustack
