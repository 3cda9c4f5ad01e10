#include "doctor/advise/build_rules.h"

#include <algorithm>
#include <optional>

#include "doctor/advise/release_rules.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "model/library_table.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"

namespace gpustack {
namespace {

/// The newest cuDNN that the build allows and that supports each of `gpus`; unknown if none does.
Version newest_cudnn_for(const FrameworkBuild& build, const Gpus& gpus) {
  const LibraryKind& kind = cudnn_kind();
  Version newest;
  for (const LibraryRelease& row : kind.releases) {
    if (!row.serves(build.cuda) || !kind.supports_all(row, gpus)) continue;
    for (const Version& release : row.releases()) {
      if (release >= build.oldest_cudnn && compare_known(release, build.newest_cudnn) <= 0)
        newest = std::max(newest, release);
    }
  }
  return newest;
}

std::optional<FittingBuild> fit_to_gpus(const FrameworkBuild& build, const Gpus& gpus) {
  FittingBuild fitting;
  fitting.build = &build;
  for (const Gpu& gpu : gpus) {
    const Fit fit = coverage_of(build.images(), gpu.sm).fit;
    if (fit < Fit::Ptx || is_tegra(gpu.sm)) return std::nullopt;
    fitting.needs_ptx = fitting.needs_ptx || fit == Fit::Ptx;
  }
  if (!build.oldest_cudnn.known()) return fitting;
  const Version cudnn = newest_cudnn_for(build, gpus);
  if (!cudnn.known()) return std::nullopt;
  if (cudnn < newest_cudnn_for(build, {})) fitting.last_cudnn = cudnn;
  return fitting;
}

bool driver_suits(const Machine& machine, const FittingBuild& fitting) {
  const Version& cuda = fitting.build->cuda;
  // A driver runs the machine code of its whole major, but no PTX newer than itself.
  return driver_runs(machine, cuda) &&
         (!fitting.needs_ptx || compare_known(machine.driver.cuda, cuda) >= 0);
}

void write_command(const Machine& machine, Installer installer, FittingBuild& fitting) {
  if (installer.prefix.empty()) installer.windows = machine.windows;
  const FrameworkBuild& build = *fitting.build;
  const Version& cudnn = fitting.last_cudnn;
  fitting.requirements = {build.requirement_on(machine.windows)};
  if (cudnn.known() && build.brings_libraries) {
    fitting.requirements.push_back(cudnn_kind().wheel_for(build.cuda.major) + "<" +
                                   Version(cudnn.major, cudnn.minor + 1).str());
  }
  fitting.index = build.index_on(machine.windows);
  fitting.command = installer.install(fitting.requirements, index_option(fitting.index));
}

std::vector<const FrameworkBuild*> builds_of(const FrameworkRow& framework, const Machine& machine,
                                             const Version& cuda) {
  std::vector<const FrameworkBuild*> builds;
  for (const FrameworkBuild& build : build_table()) {
    if (build.framework == framework.name && build.is_for(machine.windows, machine.is_arm()) &&
        compare_known(build.cuda, cuda) == 0)
      builds.push_back(&build);
  }
  return builds;
}

Version major_of(const Version& cuda) { return cuda.known() ? Version(cuda.major) : Version(); }

std::vector<FittingBuild> fitting_builds(const FrameworkRow& framework, const Machine& machine,
                                         const Version& cuda, const Installer& installer) {
  std::vector<FittingBuild> builds;
  for (const Version& wanted : {cuda, major_of(cuda)}) {
    for (const FrameworkBuild* build : builds_of(framework, machine, wanted)) {
      std::optional<FittingBuild> fitting = fit_to_gpus(*build, machine.gpus);
      if (!fitting || !driver_suits(machine, *fitting)) continue;
      write_command(machine, installer, *fitting);
      builds.push_back(*fitting);
    }
    if (!builds.empty()) break;
  }
  return builds;
}

Machine with_any_driver(Machine machine) {
  machine.driver = {};
  return machine;
}

/// "driver 580.65.06 or newer". A test holds each row's CUDA to be in the table of releases.
std::string needed_driver(const FittingBuild& fitting, bool windows) {
  const CudaRelease& release = *find_cuda_release(fitting.build->cuda);
  return "driver " +
         (fitting.needs_ptx ? std::to_string(release.driver_branch)
                            : release.oldest_driver(windows)) +
         " or newer";
}

/// Says what is asked that the table cannot know of. False if there is nothing.
bool note_what_is_beyond(const Machine& machine, const Version& cuda, Verdict& verdict) {
  const auto note = [&](const std::string& subject, const char* relation) {
    verdict.add(Id::ReleaseUnknown,
                subject + relation + " GpuStack's table of builds, dated " + kBuildTableDate,
                "see the framework's own site for other builds, or use a newer GpuStack");
  };
  const size_t before = verdict.findings.size();
  for (const Gpu& gpu : distinct_gpus(machine.gpus)) {
    if (find_architecture(gpu.sm) == nullptr && gpu.sm > kOldestSupportedSm)
      note(gpu.label(), " is newer than");
    if (is_tegra(gpu.sm)) note(gpu.label(), " needs builds for Jetson, which are not in");
  }
  const Driver& driver = machine.driver;
  const Version version = parse_version(driver.version);
  if (driver.cuda > newest_known_cuda() || (version.major > cuda_table().back().driver_branch &&
                                            !cuda_of_driver(version, machine.windows).known()))
    note(driver.label(), " is newer than");
  if (compare_known(cuda, newest_known_cuda()) > 0) note("CUDA " + cuda.str(), " is newer than");
  return verdict.findings.size() > before;
}

/// Whether a build was refused only for a list of GPU code that is not verified.
bool may_fit_after_all(const FrameworkBuild& build, const Machine& machine) {
  return !build.is_verified && driver_runs(machine, build.cuda) &&
         newest_cudnn_for(build, machine.gpus).known();
}

void explain_no_build(const FrameworkRow& framework, const Machine& machine, const Version& cuda,
                      Verdict& verdict) {
  const std::string title = framework.title;
  const std::string none = "no build of " + title + " in GpuStack's table ";
  const Machine updated = with_any_driver(machine);
  const std::vector<FittingBuild> for_gpus = fitting_builds(framework, updated, major_of(cuda), {});
  if (!for_gpus.empty()) {
    const auto is_older = [](const FittingBuild& a, const FittingBuild& b) {
      return a.build->cuda < b.build->cuda;
    };
    const FittingBuild& oldest = *std::min_element(for_gpus.begin(), for_gpus.end(), is_older);
    verdict.add(
        Id::DriverTooOld,
        machine.driver.label() + " is too old for each build of " + title + " that fits otherwise",
        "update to " + needed_driver(oldest, machine.windows));
  } else if (builds_of(framework, machine, {}).empty()) {
    if (machine.is_arm()) {
      verdict.add(Id::GpuUnsupported, none + "uses the GPU on Arm",
                  "use NVIDIA's container of " + title + ", or build it from source");
    } else {
      verdict.add(Id::GpuUnsupported, none + "uses the GPU on Windows", "install it in WSL 2");
    }
  } else if (cuda.known() && !fitting_builds(framework, updated, {}, {}).empty()) {
    verdict.add(Id::CudaVersionMismatch, none + "that fits is for CUDA " + major_of(cuda).str(),
                "leave out --cuda to see the builds that fit");
  } else {
    const Strings gpus = labels_of(distinct_gpus(machine.gpus));
    verdict.add(Id::GpuUnsupported, none + "runs on " + join_words(gpus, "and"),
                gpus.size() > 1
                    ? "ask about one GPU at a time"
                    : "use a release older than the table, or build " + title + " from source");
  }
  // For Arm, the table has only the newest release.
  verdict.findings.back().is_only_possible =
      (machine.is_arm() && !builds_of(framework, machine, {}).empty()) ||
      any_of(builds_of(framework, machine, major_of(cuda)),
             [&](const FrameworkBuild* build) { return may_fit_after_all(*build, machine); });
}

/// What the user must know of the build that the command installs.
Strings build_remarks(const FittingBuild& fitting, const Version& cuda) {
  const FrameworkBuild& build = *fitting.build;
  Strings remarks;
  if (!build.is_verified)
    remarks.emplace_back(
        "This build's list of GPUs is not verified; check it after installing: gpustack-doctor "
        "ENVIRONMENT");
  if (compare_known(build.cuda, cuda) != 0) {
    remarks.push_back("No build that fits is for CUDA " + cuda.str() +
                      " itself, so these are for other releases of CUDA " + major_of(cuda).str() +
                      ".");
  }
  if (!build.brings_libraries) {
    const Version& cudnn = build.oldest_cudnn;
    remarks.push_back("It brings no CUDA libraries: install CUDA " + build.cuda.str() +
                      (cudnn.known() ? " and cuDNN " + std::to_string(cudnn.major) + " (" +
                                           cudnn.str() + " or newer)"
                                     : "") +
                      " too.");
  }
  if (fitting.last_cudnn.known())
    remarks.push_back("cuDNN " + fitting.last_cudnn.str() + " is the last release for this GPU.");
  if (fitting.needs_ptx)
    remarks.emplace_back(
        "It has only PTX for this GPU, so the first run is slow and some operations may fail.");
  const FrameworkRow& row = *find_framework(build.framework);
  if (*row.preload_call != 0 && build.brings_libraries)
    remarks.push_back(std::string("Call ") + row.preload_call +
                      " before anything else, or it does not find NVIDIA's libraries.");
  // Its builds for each CUDA have the same version.
  if (build.is_on_own_index && !row.does(kTagsVersions))
    remarks.push_back(std::string("If ") + row.package +
                      " is installed, uninstall it first, or pip may keep it.");
  return remarks;
}

void add_needed_driver(const Machine& machine, const Version& cuda, Advice& advice) {
  const FittingBuild& newest = advice.builds.front();
  if (machine.driver.version.empty() && !machine.driver.cuda.known()) {
    advice.remarks.push_back("It needs " + needed_driver(newest, machine.windows) + ".");
    return;
  }
  const FittingBuild best =
      fitting_builds(*advice.framework, with_any_driver(machine), cuda, {}).front();
  if (best.build->last > newest.build->last) {
    advice.remarks.push_back(std::string(advice.framework->title) + " " + best.build->last.str() +
                             " needs " + needed_driver(best, machine.windows) + ".");
  }
}

}  // namespace

Fix install_fitting_build(const std::string& framework, const Machine& machine,
                          const Installer& installer, int cuda_major) {
  const FrameworkRow* known = find_advised_framework(framework);
  if (known == nullptr) return {};
  const std::vector<FittingBuild> builds =
      fitting_builds(*known, machine, cuda_major == 0 ? Version() : Version(cuda_major), installer);
  const FittingBuild* newest = first_of(builds, [&](const FittingBuild& each) {
    const Version last = parse_version(line_after(each.build->python, " to "));
    const Version& own = installer.python_release;
    return !last.known() || (compare_known(own, leading_version(each.build->python)) >= 0 &&
                             compare_known(own, last) <= 0);
  });
  return newest == nullptr ? Fix() : newest->command;
}

Advice advise_framework(const FrameworkRow& framework, const Machine& machine, const Version& cuda,
                        const Installer& installer) {
  // The lists of releases stay in the report, but what was said of them gives way.
  Advice advice = advise(machine, {cuda, {}});
  advice.framework = &framework;
  advice.is_for_arm = machine.is_arm();
  advice.remarks.clear();
  Verdict& verdict = advice.verdict;
  if (verdict.has_error() && verdict.findings[0].id == Id::OptionInvalid) return advice;
  verdict = {};
  for (const Gpu& gpu : distinct_gpus(machine.gpus))
    check_driver_drives(machine, gpu, verdict, true);
  if (verdict.has_error()) return advice;

  const bool is_beyond = note_what_is_beyond(machine, cuda, verdict);
  advice.builds = fitting_builds(framework, machine, cuda, installer);
  if (advice.builds.empty()) {
    if (!is_beyond) explain_no_build(framework, machine, cuda, verdict);
    return advice;
  }
  advice.remarks = build_remarks(advice.builds.front(), cuda);
  add_needed_driver(machine, cuda, advice);
  if (machine.windows)
    verdict.not_checked.emplace_back(
        "the wheels for Windows, whose GPU code and libraries may differ");
  return advice;
}

}  // namespace gpustack
