#include "rules/doctor/diagnosis.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "model/doctor/framework_table.h"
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

/// Whether the library, as it is loaded, runs on those GPUs of the machine.
void check_use(const LibraryUse& use, const WantedCuda& cuda, const Machine& machine,
               Verdict& verdict) {
  Verdict own;
  check_shadowing(use.meant, use.loaded, own);
  check_library(use.loaded, cuda, own);
  check_library_on_gpus(use.loaded, driven_gpus(machine, verdict), machine, own);
  own.blame(Id::CudaVersionMismatch, {Id::GpuUnsupported, Id::PtxTooNew});
  own.blame(Id::LibraryShadowed);
  verdict.merge(own);
  // Where the workload's CUDA is known, the driver is checked once, against that.
  if (!cuda.version.known()) {
    check_driver_age(machine, use.loaded.cuda(),
                     use.loaded.label() + " for CUDA " + use.loaded.cuda().str(), verdict);
  }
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
  check_needs(unmet, library.windows, "install the CUDA toolkit's libraries", own);
  own.blame(Id::LibraryDamaged, {Id::LibraryNotLoadable});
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

std::string install_advice(const Workload& workload, const std::vector<UnmetNeed>& unmet) {
  bool pip_mends_all = !workload.with_libraries.empty();
  const std::string level = compatibility_level(workload.cuda).str();
  Strings wanted;
  for (const UnmetNeed& need : unmet) {
    if (!need.found_at.empty() || need.damage.any()) continue;
    pip_mends_all = pip_mends_all && is_nvidia_library(need.name);
    const LibraryKind* kind = kind_of_file(need.name);
    if (kind != nullptr) {
      const Version own = leading_version(
          line_after(need.name, need.name.find(".so") == std::string::npos ? "_" : ".so."));
      const Version major = own.known() || kind != &cudnn_kind() ? own : workload.cudnn;
      add_unique(wanted, kind->title + (major.known() ? " " + std::to_string(major.major) : "") +
                             (level.empty() ? "" : " for CUDA " + level));
    } else if (!need.purpose.empty()) {
      add_unique(wanted, "the whole package that " + need.name + " is a part of");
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
    const bool picks_kernels = !workload.package.empty() || is_nvidia_library(workload.title);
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
        .add(Id::CudaVersionMismatch,
             workload.title + " was built for CUDA " + workload.cuda.str() + ", but the " +
                 file.name + " that it opens is CUDA " + file.cuda.str() + "'s",
             "install the libraries of CUDA " + workload.cuda.str() +
                 " and put their directory first on LD_LIBRARY_PATH, "
                 "or install a build for CUDA " +
                 file.cuda.str())
        .with("library", file.path + "  (by " + describe(file.rule) + ")");
  }
}

/// `settled` are the components whose installation already has a finding.
void check_workload_but(const Workload& workload, const Strings& settled, const Machine& machine,
                        Verdict& verdict) {
  if (workload.damage.any()) {
    verdict.add(Id::LibraryDamaged, workload.path + " " + describe(workload.damage),
                workload.package.empty()
                    ? "name a whole program or shared library, or a Python environment's directory"
                    : "pip install --force-reinstall --no-deps " + shell_quote(workload.package));
    return;
  }
  verdict.add(workload.unread);
  const WantedCuda cuda{workload.cuda,
                        workload.title + " was built for CUDA " + workload.cuda.str()};
  bool is_library_itself = false;
  for (LibraryUse use : workload.libraries) {
    is_library_itself = is_library_itself || use.meant.file.path == workload.path;
    if (has(settled, use.loaded.kind->key)) continue;
    if (use.loaded.kind == &cudnn_kind() && workload.cudnn.known()) {
      use.loaded.header_version = workload.cudnn;
      use.loaded.header_user = workload.title;
    }
    Verdict own;
    check_use(use, cuda, machine, own);
    for (Finding& finding : own.findings) {
      if (finding.id == Id::CudaVersionMismatch && !workload.with_libraries.empty())
        finding.fix = pip_advice(workload);
    }
    verdict.merge(own);
  }
  check_loaded_toolkit_libraries(workload, verdict);

  std::vector<UnmetNeed> unmet;
  for (UnmetNeed need : workload.unmet) {
    const LibraryKind* kind = kind_of_file(need.name);
    if (kind != nullptr && has(settled, kind->key)) continue;
    const std::string built_for = built_for_text(workload);
    need.needed_by = workload.title + (built_for.empty() ? "" : ", built for " + built_for + ",");
    unmet.push_back(need);
  }
  Verdict needs;
  check_needs(unmet, workload.windows, install_advice(workload, unmet), needs);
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
    own.add(Id::LibraryNotFound,
            "pip lists " + join_words(listed, "and") + ", but its files are gone",
            reinstall.empty() ? "pip uninstall -y " + join(names, " ") : reinstall)
        .with("directory", wheel.folder)
        .with("usually", "another CUDA release's wheel shared the directory, and was uninstalled");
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
    own.add(Id::LibraryPartsMixed,
            join_words(names, "and") + " overwrite each other; the files are now " +
                library.label() + " for CUDA " + library.cuda().str(),
            reinstall.empty() ? "pip uninstall -y " + join(names, " ") : reinstall)
        .as(Severity::Warning);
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
  // That the toolkit has dropped a GPU says the same of the libraries for it.
  Machine supported = machine;
  if (inventory.has_chosen_toolkit) {
    const Toolkit& toolkit = inventory.toolkits.front();
    check_driver_age(machine, toolkit.version(), toolkit.label(), verdict);
    supported.gpus = check_gpus({}, toolkit, machine, 0, verdict);
  }
  Strings unreached;
  for (const Copy& copy : inventory.copies) {
    // One copy within reach is all that a name needs, so only the first is offered.
    if (copy.unreached && has(unreached, copy.unreached->name)) continue;
    if (copy.unreached && !copy.is_private) unreached.push_back(copy.unreached->name);
    const Library& library = copy.use.loaded;
    const bool is_for_toolkit = inventory.has_chosen_toolkit &&
                                library.cuda().major == inventory.toolkits[0].version().major;
    check_copy(copy, is_for_toolkit ? supported : machine, verdict);

    bool has_toolkit = !inventory.has_chosen_toolkit || !copy.is_taken || copy.is_private;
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
      if (finding.id == Id::CudaVersionMismatch)
        verdict.findings.push_back(finding.as(Severity::Warning));
    }
  }
}

void check_workload(const Workload& workload, const Machine& machine, Verdict& verdict) {
  check_workload_but(workload, {}, machine, verdict);
  if (!workload.damage.any() && !workload.uses_gpu) {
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
    if (own.has_error()) settled.emplace_back(wheel.kind->key);
    verdict.merge(own);
  }
  for (const Workload& framework : environment.frameworks) {
    if (framework.uses_gpu || framework.damage.any()) {
      check_workload_but(framework, settled, machine, verdict);
      continue;
    }
    verdict
        .add(Id::GpuNotCovered, "this " + framework.title + " is a build for the CPU alone",
             "install a CUDA build of " + framework.package)
        .as(any_uses_gpu ? Severity::Note : Severity::Error);
  }
  if (environment.frameworks.empty()) {
    verdict.not_checked.push_back("any framework in " + environment.path +
                                  ": it has no PaddlePaddle, PyTorch, TensorFlow or ONNX Runtime");
  }
}

}  // namespace gpustack
