#include "rules/doctor/diagnosis.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "rules/advice.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"
#include "rules/library_rules.h"
#include "rules/loading_rules.h"
#include "rules/toolkit_rules.h"

namespace gpustack {
namespace {

Gpus driven_gpus(const Machine& machine, Verdict& verdict) {
  Gpus gpus;
  for (const Gpu& gpu : distinct_gpus(machine.gpus)) {
    if (check_driver_drives(machine, gpu, verdict)) gpus.push_back(gpu);
  }
  return gpus;
}

/// Whether the library, as it is loaded, runs there. Each step counts only if the last one passed.
void check_use(const LibraryUse& use, const WantedCuda& cuda, const Machine& machine,
               Verdict& verdict) {
  Verdict own;
  if (check_shadowing(use.meant, use.loaded, own)) check_library(use.loaded, cuda, own);
  // Where the workload's CUDA is known, the driver is checked once, against that.
  if (!own.has_error() && !cuda.version.known()) {
    check_driver_age(machine, use.loaded.cuda(),
                     use.loaded.label() + " for CUDA " + use.loaded.cuda().str(), own);
  }
  if (!own.has_error()) check_library_on_gpus(use.loaded, driven_gpus(machine, own), machine, own);
  verdict.merge(own);
}

void check_copy(const Copy& copy, const Machine& machine, Verdict& verdict) {
  const Library& library = copy.use.meant;
  Verdict own;
  std::vector<UnmetNeed> unmet = copy.unmet;
  for (UnmetNeed& need : unmet) need.needed_by = library.label();
  if (copy.is_taken) {
    check_use(copy.use, {}, machine, own);
  } else if (copy.unreached && !copy.is_private) {
    check_library(library, {}, own);
    unmet = {*copy.unreached};
    unmet[0].needed_by = "a program that uses " + library.label();
  }
  if (!own.has_error())
    check_needs(unmet, library.windows, "install the CUDA toolkit's libraries", own);
  verdict.merge(own);
}

std::string built_for_text(const Workload& workload) {
  Strings parts;
  if (workload.cuda.known()) parts.push_back("CUDA " + workload.cuda.str());
  if (workload.cudnn.known()) parts.push_back("cuDNN " + workload.cudnn.str());
  return join(parts, " and ");
}

std::string pip_advice(const Workload& workload) {
  return "pip install " + shell_quote(workload.with_libraries);
}

std::string install_advice(const Workload& workload) {
  bool pip_mends_all = !workload.with_libraries.empty();
  const std::string level = compatibility_level(workload.cuda).str();
  Strings wanted;
  for (const UnmetNeed& need : workload.unmet) {
    if (!need.found_at.empty() || !need.damage.empty()) continue;
    pip_mends_all = pip_mends_all && is_nvidia_library(need.name);
    const std::optional<Component> component = component_of_file(need.name);
    if (component) {
      const Version own = leading_version(
          line_after(need.name, need.name.find(".so") == std::string::npos ? "_" : ".so."));
      const Version major = own.known() || *component != Component::Cudnn ? own : workload.cudnn;
      add_unique(wanted, names_of(*component).title +
                             (major.known() ? " " + std::to_string(major.major) : "") +
                             (level.empty() ? "" : " for CUDA " + level));
    } else {
      add_unique(wanted, is_nvidia_library(need.name)
                             ? trim("the libraries of CUDA " + workload.cuda.str())
                             : "the package that provides " + need.name);
    }
  }
  return pip_mends_all ? pip_advice(workload) : "install " + join_words(wanted, "and");
}

void check_code(const Workload& workload, const Machine& machine, Verdict& verdict) {
  for (const Gpu& gpu : driven_gpus(machine, verdict)) {
    const std::string sm = std::to_string(gpu.sm);
    const std::string rebuild =
        workload.package.empty()
            ? "rebuild it with " + sm + " among the architectures"
            : "install a build of " + workload.package + " that has code for sm_" + sm;
    // These have kernels for one architecture on purpose.
    const bool picks_kernels =
        !workload.package.empty() ||
        (is_nvidia_library(workload.title) &&
         (contains(workload.title, ".so") || ends_with(workload.title, ".dll")));
    const auto check = picks_kernels ? check_coverage : check_each_container;
    Verdict own;
    if (!workload.images.empty())
      check(workload.images, workload.title, gpu, machine, rebuild, own);
    for (const LoadedFile& file : workload.files) {
      // A framework's libraries were built together, so one finding speaks for all.
      if (file.images.empty() || (!workload.package.empty() && !own.findings.empty())) continue;
      check(file.images, workload.package.empty() ? file.name : workload.title, gpu, machine,
            rebuild, own);
    }
    verdict.merge(own);
  }
}

void check_loaded_toolkit_libraries(const Workload& workload, Verdict& verdict) {
  for (const LoadedFile& file : workload.files) {
    // A versioned name can only lead to the right major.
    if (!ends_with(file.name, ".so") || compare_known(file.cuda, workload.cuda) == 0) continue;
    verdict
        .error("cuda-version-mismatch",
               workload.title + " was built for CUDA " + workload.cuda.str() + ", but the " +
                   file.name + " that it opens is CUDA " + file.cuda.str() + "'s",
               "install the libraries of CUDA " + workload.cuda.str() +
                   " and put their folder first on LD_LIBRARY_PATH, "
                   "or install a build for CUDA " +
                   file.cuda.str())
        .with("library", file.path + "  (by " + file.rule + ")");
  }
}

/// `settled` are the components whose installation already has a finding.
void check_workload_but(const Workload& workload, const Strings& settled, const Machine& machine,
                        Verdict& verdict) {
  if (!workload.damage.empty()) {
    verdict.error("library-damaged", workload.path + " " + workload.damage,
                  workload.package.empty()
                      ? "name a whole program or shared library, or a Python environment's folder"
                      : "pip install --force-reinstall --no-deps " + shell_quote(workload.package));
    return;
  }
  append(verdict.not_checked, workload.unread);
  const WantedCuda cuda{workload.cuda,
                        workload.title + " was built for CUDA " + workload.cuda.str()};
  bool is_library_itself = false;
  for (LibraryUse use : workload.libraries) {
    is_library_itself = is_library_itself || use.meant.file.path == workload.path;
    if (has(settled, names_of(use.loaded.component).key)) continue;
    if (use.loaded.component == Component::Cudnn && workload.cudnn.known()) {
      use.loaded.header_version = workload.cudnn;
      use.loaded.header_user = workload.title;
    }
    Verdict own;
    check_use(use, cuda, machine, own);
    for (Finding& finding : own.findings) {
      if (finding.id == "cuda-version-mismatch" && !workload.with_libraries.empty())
        finding.fix = pip_advice(workload);
    }
    verdict.merge(own);
  }
  check_loaded_toolkit_libraries(workload, verdict);

  std::vector<UnmetNeed> unmet;
  for (UnmetNeed need : workload.unmet) {
    const std::optional<Component> component = component_of_file(need.name);
    if (component && has(settled, names_of(*component).key)) continue;
    const std::string built_for = built_for_text(workload);
    need.needed_by = workload.title + (built_for.empty() ? "" : ", built for " + built_for + ",");
    unmet.push_back(need);
  }
  Verdict needs;
  check_needs(unmet, workload.windows, install_advice(workload), needs);
  for (Finding& finding : needs.findings) {
    if (workload.windows && !machine.windows)
      finding.severity = Severity::Warning;  // Its PATH is unseen.
  }
  verdict.merge(needs);

  if (workload.uses_gpu && !workload.cuda.known() && workload.libraries.empty()) {
    verdict.not_checked.push_back("whether the driver is new enough for " + workload.title +
                                  ": its files do not name its CUDA release");
  }
  check_driver_age(machine, workload.cuda, workload.title + " (CUDA " + workload.cuda.str() + ")",
                   verdict);
  if (!is_library_itself) check_code(workload, machine, verdict);
}

/// The record for this CUDA major, or else the first.
const WheelRecord* record_to_keep(const Wheel& wheel, int cuda_major) {
  const WheelRecord* kept = nullptr;
  for (const WheelRecord& record : wheel.records) {
    if (kept == nullptr || record.cuda == cuda_major) kept = &record;
  }
  return kept;
}

/// What pip lists against what the files are. `wanted` is the CUDA release of the frameworks.
void check_wheel(const Wheel& wheel, WantedCuda wanted, const Machine& machine, bool is_used,
                 Verdict& verdict) {
  Strings listed;
  Strings names;
  for (const WheelRecord& record : wheel.records) {
    listed.push_back(record.name + " " + record.version);
    names.push_back(record.name);
  }
  const int files_cuda = wheel.library ? wheel.library->cuda().major : 0;
  const WheelRecord* kept =
      record_to_keep(wheel, wanted.version.known() ? wanted.version.major : files_cuda);
  const bool kept_fits =
      kept != nullptr && (!wanted.version.known() || kept->cuda == wanted.version.major);
  const std::string reinstall =
      !kept_fits
          ? ""
          : (names.size() > 1 ? "pip uninstall -y " + join(names, " ") + " && " : "") +
                "pip install --force-reinstall --no-deps " + kept->name + "==" + kept->version;
  Verdict own;
  if (!wheel.library) {
    own.error("library-not-found",
              "pip lists " + join_words(listed, "and") + ", but its files are gone",
              reinstall.empty() ? "pip uninstall -y " + join(names, " ") : reinstall)
        .with("folder", wheel.folder)
        .with("usually", "another CUDA release's wheel shared the folder, and was uninstalled");
    if (reinstall.empty()) own.findings[0].severity = Severity::Warning;
    verdict.merge(own);
    return;
  }
  Library library = *wheel.library;
  if (kept_fits) library.wheel_version = kept->version;
  if (!wanted.version.known() && kept != nullptr)
    wanted = {Version(kept->cuda), "pip lists it as " + kept->name};
  // A wheel for another CUDA than the framework's is its own check's business, if it is loaded.
  check_library(library, kept_fits ? wanted : WantedCuda{}, own);
  if (own.findings.empty() && names.size() > 1) {
    own.warning("library-parts-mixed",
                join_words(names, "and") + " overwrite each other; the files are now " +
                    library.label() + " for CUDA " + library.cuda().str(),
                reinstall.empty() ? "pip uninstall -y " + join(names, " ") : reinstall);
  }
  for (Finding& finding : own.findings) {
    if (finding.severity == Severity::Note) continue;
    finding.with("pip lists", join(listed, ", "));
    if (!reinstall.empty()) finding.fix = reinstall;
  }
  if (!own.has_error() && !is_used) check_use({library, library}, {}, machine, own);
  verdict.merge(own);
}

}  // namespace

void check_inventory(const Inventory& inventory, const Machine& machine, Verdict& verdict) {
  if (!inventory.toolkits.empty()) {
    const Toolkit& toolkit = inventory.toolkits.front();
    check_toolkit(toolkit, verdict);
    check_driver_age(machine, toolkit.version(), toolkit.label(), verdict);
    check_gpus({}, toolkit, machine, 0, verdict);
  }
  Strings unreached;
  for (const Copy& copy : inventory.copies) {
    // One copy within reach is all that a name needs, so only the first is offered.
    if (copy.unreached && has(unreached, copy.unreached->name)) continue;
    if (copy.unreached && !copy.is_private) unreached.push_back(copy.unreached->name);
    check_copy(copy, machine, verdict);

    const Library& library = copy.use.loaded;
    bool has_toolkit = inventory.toolkits.empty() || !copy.is_taken;
    for (const Toolkit& toolkit : inventory.toolkits) {
      has_toolkit =
          has_toolkit || compare_known(compatibility_level(library.cuda()), toolkit.version()) == 0;
    }
    if (has_toolkit) continue;
    const Toolkit& toolkit = inventory.toolkits.front();
    Verdict fit;
    check_library(library, {toolkit.version().release(), "the toolkit is " + toolkit.label()}, fit);
    for (Finding& finding : fit.findings) {
      // Programs that bring their own CUDA libraries can still use it.
      if (finding.id == "cuda-version-mismatch") finding.severity = Severity::Warning;
    }
    verdict.merge(fit);
  }
}

void check_workload(const Workload& workload, const Machine& machine, Verdict& verdict) {
  check_workload_but(workload, {}, machine, verdict);
  if (workload.damage.empty() && !workload.uses_gpu) {
    verdict.not_checked.push_back("the GPU side of " + workload.title +
                                  ": it holds no GPU code and needs no CUDA library");
  }
}

void check_environment(const Environment& environment, const Machine& machine, Verdict& verdict) {
  bool any_uses_gpu = false;
  for (const Workload& framework : environment.frameworks)
    any_uses_gpu = any_uses_gpu || framework.uses_gpu;

  Strings settled;
  for (const Wheel& wheel : environment.wheels) {
    WantedCuda wanted;
    for (const Workload& framework : environment.frameworks) {
      if (framework.cuda.known() && !wanted.version.known()) {
        wanted = {framework.cuda, framework.title + " was built for CUDA " + framework.cuda.str()};
      }
    }
    Verdict own;
    check_wheel(wheel, wanted, machine, any_uses_gpu, own);
    if (own.has_error()) settled.emplace_back(names_of(wheel.component).key);
    verdict.merge(own);
  }
  for (const Workload& framework : environment.frameworks) {
    if (framework.uses_gpu || !framework.damage.empty()) {
      check_workload_but(framework, settled, machine, verdict);
      continue;
    }
    verdict.add("gpu-not-covered", any_uses_gpu ? Severity::Note : Severity::Error,
                "this " + framework.title + " is a build for the CPU alone",
                "install a CUDA build of " + framework.package);
  }
  if (environment.frameworks.empty()) {
    verdict.not_checked.push_back("any framework in " + environment.path +
                                  ": it has no PaddlePaddle, PyTorch, TensorFlow or ONNX Runtime");
  }
}

}  // namespace gpustack
