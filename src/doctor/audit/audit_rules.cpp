#include "base/paths.h"
#include "base/ranges.h"
#include "doctor/audit/facts.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "program/workload_rules.h"

namespace gpustack {
namespace {

/// What NVIDIA's wheels require of each other, and their run paths lead to. Source: FILES.
bool brings(const std::string& requirement, const std::string& wheel) {
  const auto is = [](const std::string& name, const char* library) {
    return starts_with(name, std::string("nvidia-") + library);
  };
  return requirement == wheel ||
         (is(wheel, "cublas") && (is(requirement, "cudnn") || is(requirement, "cusolver"))) ||
         (is(wheel, "cusparse-") && is(requirement, "cusolver")) ||
         (is(wheel, "nvjitlink") &&
          (is(requirement, "cuso") || is(requirement, "cusp") || is(requirement, "cufft")));
}

class WheelCheck {
 public:
  WheelCheck(const Audit& audit, const Package& wheel, Verdict& verdict)
      : audit_(audit), wheel_(wheel), verdict_(verdict) {}

  /// Reports the needs that the requirements should meet, and takes them off the workload's list.
  void settle(Workload& workload) {
    erase_if(workload.unmet, [&](const UnmetNeed& need) { return settles(need, workload); });
  }

 private:
  bool settles(const UnmetNeed& need, const Workload& workload) {
    if (!need.found_at.empty() || need.damage.any()) return false;
    const Version named = cuda_of_library_name(need.name);
    const int cuda = named.known() ? named.major : workload.cuda.major;
    for (const FrameworkRow& row : framework_table()) {
      if (wheel_.requirement_on(row.name) == nullptr ||
          (!row.is_own_library(need.name) &&
           !(row.does(kFindsWheels) && is_nvidia_library(need.name))))
        continue;
      verdict_.leave_unexamined(
          "whether the " + std::string(row.title) + " that " + wheel_.label() +
          " gets has all that it needs: examine an environment that has both");
      return true;
    }
    const Requirement* bringer = nullptr;
    Distribution where = distribution_of(need.name, cuda);
    // Where the files do not tell the CUDA release, the requirements do.
    const int last = cuda == 0 ? newest_known_cuda().major : cuda;
    for (int major = cuda == 0 ? 11 : cuda; major <= last; ++major) {
      const Distribution tried = distribution_of(need.name, major);
      for (const Requirement& requirement : wheel_.requirements) {
        if (tried.wheel.empty() || (!brings(requirement.name, tried.wheel) &&
                                    !(requirement.name == "cuda-toolkit" &&
                                      find_toolkit_library(stem_of_file(need.name)) != nullptr)))
          continue;
        if (bringer == nullptr || requirement.name == tried.wheel) bringer = &requirement;
        where = tried;
      }
    }
    if (where.wheel.empty()) return false;
    report(need, workload, where, bringer);
    return true;
  }

  void report(const UnmetNeed& need, const Workload& workload, const Distribution& where,
              const Requirement* bringer) {
    const int major = leading_version(line_after(need.name, ".so.")).major;
    const std::string wanted =
        where.wheel +
        (major < 2 ? "" : ">=" + std::to_string(major) + ",<" + std::to_string(major + 1));
    const std::string needs = workload.title + " needs " + need.name;
    const std::string add_it = "add \"" + wanted + "\" to the wheel's dependencies";
    const bool is_direct = bringer != nullptr && bringer->name == where.wheel;
    if (bringer == nullptr) {
      verdict_
          .add(Id::LibraryNotLoadable,
               needs + ", which no requirement of " + wheel_.label() + " brings", add_it)
          .error_if(need.purpose == Purpose::Always);
    } else if (is_direct && major >= 2 && !bringer->admits(std::to_string(major) + ".999") &&
               !bringer->admits(std::to_string(major) + ".0") && bringer->oldest().major != major) {
      verdict_.add(
          Id::LibraryNotLoadable,
          needs + ", but the requirement " + bringer->str() + " brings another major release",
          add_it + ", in its place");
    } else if (!workload.windows && !audit_.loads_libraries_itself &&
               need.needed_by == file_name(workload.path) &&
               !has(workload.run_paths, audit_.path + "/" + where.folder)) {
      verdict_.add(Id::LibraryNotLoadable,
                   needs + ", and has no run path to " + where.folder + ", where " + where.wheel +
                       " puts it",
                   "call gpustack_use_wheels() for its target");
    } else if (!bringer->extra.empty()) {
      verdict_
          .add(Id::LibraryNotLoadable,
               needs + ", which only the extra \"" + bringer->extra + "\" brings",
               "none is needed if its users know to ask for that")
          .as(Severity::Note);
    }
  }

  const Audit& audit_;
  const Package& wheel_;
  Verdict& verdict_;
};

}  // namespace

void check_audit(const Audit& audit, const Machine& machine, Verdict& verdict) {
  for (Workload workload : audit.workloads) {
    Verdict own;
    if (audit.wheel) WheelCheck(audit, *audit.wheel, own).settle(workload);
    const size_t settled = own.findings.size();
    check_loading(workload, {}, machine, {}, own);
    const bool lacks_nvidias =
        any_of(workload.unmet, [](const UnmetNeed& need) { return is_nvidia_library(need.name); });
    for (size_t i = settled; i < own.findings.size(); ++i) {
      if (own.findings[i].id == Id::LibraryNotLoadable && lacks_nvidias)
        own.findings[i].with("to ship it",
                             "gpustack_install_runtime(DESTINATION <dir> TARGETS <target>) bundles "
                             "it and sets the run path");
    }
    check_running(workload, machine, {}, own);
    verdict.merge(own);
  }
  if (!audit.is_whole)
    verdict.leave_unexamined("what lies in " + audit.path + " beyond its first 200000 entries");
  if (!audit.has_gpu_side() && audit.environments.empty())
    verdict.leave_unexamined("the GPU side of " + audit.path +
                             ": nothing in it holds GPU code or needs a CUDA library");
}

}  // namespace gpustack
