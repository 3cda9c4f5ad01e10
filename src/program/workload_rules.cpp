#include "program/workload_rules.h"

#include "base/paths.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "program/container_rules.h"
#include "rules/driver_rules.h"
#include "rules/fixes.h"
#include "rules/loading_rules.h"
#include "rules/symbol_rules.h"

namespace gpustack {
namespace {

Gpus driven_gpus(const Machine& machine, Verdict& verdict) {
  return filtered(distinct_gpus(machine.gpus),
                  [&](const Gpu& gpu) { return check_driver_drives(machine, gpu, verdict); });
}

std::string built_for_text(const Workload& workload) {
  Strings parts;
  if (workload.cuda.known()) parts.push_back("CUDA " + workload.cuda.str());
  if (workload.cudnn.known()) parts.push_back("cuDNN " + workload.cudnn.str());
  return join(parts, " and ");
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
        .with("library", file.path + "  (by " + describe(file.rule) + ")")
        .is_only_possible = file.is_optional && workload.framework == nullptr;
  }
}

void tie_to_its_wheel(const LibraryFile& file, Finding& finding) {
  const LibraryKind* kind = kind_of_file(file.name);
  if (kind != nullptr && is_in_wheel(file.path) && finding.explained_by.empty() &&
      finding.severity != Severity::Note)
    finding.explained_by = overwritten_cause(*kind);
}

/// A framework is linked with libraries for a few special operations, such as 2:4 sparsity, and
/// serves GPUs that those do not. Only the main libraries have a table of releases.
void excuse_rare_operations(const Workload& workload, const LibraryKind& kind, Finding& finding) {
  const std::vector<Id> about_gpus{Id::GpuUnsupported, Id::GpuNotCovered, Id::GpuPtxOnly,
                                   Id::PtxTooNew};
  if (workload.framework == nullptr || !kind.published.empty() || !has(about_gpus, finding.id))
    return;
  finding.as(Severity::Note).fix =
      "none is needed, unless you use the few operations for which " + workload.title + " calls it";
}

void check_libraries(const Workload& workload, const Strings& settled, const Machine& machine,
                     const PackageFixes& remedies, Verdict& verdict) {
  for (LibraryUse use : workload.libraries) {
    if (has(settled, use.loaded.kind->key)) continue;
    if (use.loaded.kind == &cudnn_kind() && workload.cudnn.known()) {
      use.loaded.header_version = workload.cudnn;
      if (workload.cudnn.parts > 1) use.meant.header_version = workload.cudnn;
      use.loaded.header_user = workload.title;
    }
    Verdict own;
    check_use(use, {workload.cuda, workload.title + " was built for CUDA " + workload.cuda.str()},
              machine, own);
    for (Finding& finding : own.findings) {
      if (finding.id == Id::LibraryPartMissing && !use.parts_at.empty() &&
          !finding.mends_in_place) {
        finding.with("found in", use.parts_at).fix = add_folders({use.parts_at}, workload.windows);
      } else {
        remedies.mend_library(workload, use, finding);
      }
      tie_to_its_wheel(use.loaded.file, finding);
      finding.is_only_possible = finding.is_only_possible || use.is_optional;
      excuse_rare_operations(workload, *use.loaded.kind, finding);
    }
    verdict.merge(own);
  }
}

/// What the parts of a library lack follows from the fault that was found in its wheel.
bool is_settled_part(const std::string& path, const Strings& settled) {
  const LibraryKind* kind = kind_of_part(file_name(path));
  return kind != nullptr && has(settled, kind->key);
}

/// Such a part is reported already, and what it lacks follows from that.
bool is_foreign_part(const std::string& path, const Workload& workload) {
  return any_of(workload.libraries, [&](const LibraryUse& use) {
    return any_of(use.loaded.parts, [&](const LibraryFile& part) {
      return part.path == path && !use.meant.comes_with(part.name);
    });
  });
}

/// Where no installer is at hand: what to look for in any of them.
std::string packages_with(const Workload& workload, const std::vector<UnmetNeed>& unmet) {
  Strings wheels;
  Strings condas;
  for (const UnmetNeed& need : unmet) {
    const Version cuda = cuda_for(workload, need.name);
    const Distribution where = distribution_of(need.name, cuda.known() ? cuda.major : 12);
    if (need.lack() != Lack::Absent || where.wheel.empty()) continue;
    add_unique(wheels,
               cuda.known() ? where.wheel : replace_all(where.wheel, "-cu12", "-cu<CUDA major>"));
    add_unique(condas, where.conda);
  }
  return wheels.empty() ? "" : join(wheels, " ") + " for pip; " + join(condas, " ") + " for conda";
}

void check_unmet(const Workload& workload, const Strings& settled, const PackageFixes& remedies,
                 Verdict& verdict) {
  std::vector<UnmetNeed> unmet;
  const std::string built_for = built_for_text(workload);
  for (UnmetNeed need : workload.unmet) {
    const LibraryKind* kind = kind_of_file(need.name);
    if (kind != nullptr && has(settled, kind->key)) continue;
    if (is_settled_part(need.needed_by, settled)) continue;
    need.needed_by = workload.title + (built_for.empty() ? "" : ", built for " + built_for + ",");
    if (need.damage.any()) {
      report_damaged(need, remedies.restore(need.path), verdict);
      verdict.findings.back().is_only_possible =
          need.purpose == Purpose::SomeOperations && workload.framework == nullptr;
    } else {
      unmet.push_back(need);
    }
  }
  Verdict needs;
  const std::string in_words = wanted_in_words(workload, unmet);
  const Fix command = remedies.provide(workload, unmet);
  check_needs(unmet, {workload.windows, command.or_else(in_words), remedies.site_of(workload)},
              needs);
  for (Finding& finding : needs.findings) {
    if (!command.empty() && finding.fix.steps == command.steps) finding.with("that is", in_words);
    if (command.empty() && finding.fix.prose == in_words)
      finding.with("packages", packages_with(workload, unmet));
    if (workload.has_other_builds)
      finding.with("note", "it also has builds for other major releases of its libraries");
  }
  verdict.merge(needs);
}

void check_stacks(const Workload& workload, Verdict& verdict) {
  const Version refusing(2, 41);
  for (const LoadedFile& file : workload.is_opened ? workload.files : std::vector<LoadedFile>()) {
    if (!file.wants_executable_stack) continue;
    const bool is_refused = workload.glibc >= refusing;
    verdict
        .add(Id::LibraryNotLoadable,
             workload.title + "'s " + file.name + " asks for an executable stack, which " +
                 (is_refused ? "this system's glibc refuses"
                             : "glibc " + refusing.str() + " and later will refuse"),
             run_command({"patchelf", "--clear-execstack", file.path}))
        .as(!is_refused        ? Severity::Note
            : file.is_optional ? Severity::Warning
                               : Severity::Error)
        .about(Subject::Loading)
        .with(
            "note",
            "that option needs patchelf 0.18; a newer release of the package may not ask for one");
  }
}

/// It names another CUDA release where the workload's own cannot compile for that GPU.
std::string rebuild_advice(const Workload& workload, const Gpu& gpu) {
  const std::string sm = std::to_string(gpu.sm);
  const ArchitectureRow* row = find_architecture(gpu.sm);
  std::string cuda;
  if (row != nullptr && compare_known(workload.cuda, row->last_toolkit) > 0)
    cuda = "CUDA " + row->last_toolkit.str() + " or older";
  if (row != nullptr && compare_known(workload.cuda, row->first_toolkit) < 0)
    cuda = "CUDA " + row->first_toolkit.str() + " or newer";
  if (workload.package.empty())
    return "rebuild it with " + (cuda.empty() ? "" : cuda + ", and ") + sm +
           " among the architectures";
  return "install a build of " + workload.package + " that has code for sm_" + sm +
         (cuda.empty() ? "" : ", which takes " + cuda);
}

/// Code that is compiled at run time runs on what its CUDA release still compiles for.
void check_compiles_for(const Workload& workload, const Gpu& gpu, const Fix& fix,
                        Verdict& verdict) {
  const ArchitectureRow* row = find_architecture(gpu.sm);
  if (row == nullptr || !row->last_toolkit.known() ||
      compare_known(workload.cuda, row->last_toolkit) <= 0)
    return;
  verdict.add(
      Id::GpuUnsupported,
      workload.title +
          (workload.framework != nullptr ? " compiles its kernels with CUDA " : " uses CUDA ") +
          workload.cuda.str() + ", which has dropped " + gpu.label(),
      fix);
}

/// Whether it comes with PyTorch, or with a Python environment that the workload is no part of.
bool is_anothers(const LoadedFile& file, const Workload& workload) {
  const std::string site = site_packages_around(file.path);
  return starts_with_any(file.name, {"libtorch_", "torch_"}) ||
         (!site.empty() && site != site_packages_around(workload.path));
}

/// A package may never load the file. If it does, PTX is the fault that nothing else would show.
void note_newer_ptx(const Workload& workload, const LoadedFile& file, const Gpu& gpu,
                    const Machine& machine, Verdict& verdict) {
  Verdict own;
  check_coverage(file.images, workload.title + "'s " + file.name, gpu, machine,
                 rebuild_advice(workload, gpu), own);
  for (Finding& finding : own.findings) {
    if (finding.id == Id::PtxTooNew) verdict.add(finding.as(Severity::Note));
  }
}

/// A package is built in one go, so a source file that has one architecture is meant to, and is no
/// stale object.
Images released_code(const Workload& workload, const Images& images) {
  if (workload.package.empty() || workload.framework != nullptr) return images;
  const auto has_one = [](const Images& part) {
    return all_of(part, [&](const Image& image) { return image.sm == part[0].sm; });
  };
  const Images general = without_groups(images, has_one);
  // Where they serve a GPU that the others do not, all of them count.
  const bool serves_all = all_of(images, [&](const Image& image) {
    return first_with(general, &Image::sm, image.sm) != nullptr;
  });
  return serves_all ? general : images;
}

void check_code(const Workload& workload, const Gpu& gpu, const Machine& machine,
                const Fix& rebuild, Verdict& verdict) {
  // These have kernels for one architecture on purpose.
  const bool picks_kernels =
      workload.framework != nullptr || is_nvidia_library(file_name(workload.path));
  const auto check = picks_kernels ? check_coverage : check_each_container;
  Verdict own;
  // A module may hold only fast paths, and have the general kernels in a library.
  const bool is_extra =
      !workload.package.empty() && is_for_one_kind_of_gpu(workload.images) &&
      any_of(workload.files, [](const LoadedFile& file) {
        return !file.is_optional && !file.images.empty() && !is_for_one_kind_of_gpu(file.images);
      });
  if (!workload.images.empty() && !is_extra)
    check(released_code(workload, workload.images), workload.title, gpu, machine, rebuild, own);
  for (const LoadedFile& file : workload.files) {
    if (file.is_optional && !file.images.empty() && !picks_kernels)
      note_newer_ptx(workload, file, gpu, machine, verdict);
    // A package's libraries were built together, so one finding speaks for all.
    if (file.images.empty() || file.is_optional ||
        (!workload.package.empty() && !own.findings.empty()))
      continue;
    if (!picks_kernels && is_anothers(file, workload)) {
      check_others_code(file, gpu, machine, own);
      continue;
    }
    check(released_code(workload, file.images),
          workload.package.empty() ? file.name : workload.title, gpu, machine, rebuild, own);
  }
  verdict.merge(own);
}

void check_driver_and_gpus(const Workload& workload, const Machine& machine,
                           const PackageFixes& remedies, Verdict& verdict) {
  if (workload.damage.any()) return;
  const bool has_code =
      !workload.images.empty() ||
      any_of(workload.files, [&](const LoadedFile& file) { return !file.images.empty(); });
  if (has_code && !workload.cuda.known() && workload.libraries.empty() && workload.after.empty())
    verdict.not_checked.push_back("whether the driver is new enough for " + workload.title +
                                  ": its files do not name its CUDA release");
  Verdict own;
  check_driver_age(machine, workload.cuda, workload.title + " (CUDA " + workload.cuda.str() + ")",
                   own);
  const Fix other_build = remedies.other_build(workload);
  for (Finding& finding : own.findings) finding.with("or else", other_build.text());
  verdict.merge(own);
  for (const LibraryUse& use : workload.libraries) {
    if (use.meant.file.path == workload.path) return;
  }
  for (const Gpu& gpu : driven_gpus(machine, verdict)) {
    const Fix rebuild = other_build.or_else(rebuild_advice(workload, gpu));
    if (workload.compiles_kernels) {
      check_compiles_for(workload, gpu, rebuild, verdict);
    } else {
      check_code(workload, gpu, machine, rebuild, verdict);
    }
  }
}

}  // namespace

Version cuda_of_package_name(const std::string& name) {
  const size_t at = name.rfind("-cu");
  const Version number = at == std::string::npos ? Version() : leading_version(name.substr(at + 3));
  return number.major < 100 ? number : Version(number.major / 10, number.major % 10);
}

Version cuda_for(const Workload& workload, const std::string& name) {
  const Version named = cuda_of_library_name(name);
  // Bindings that hold no GPU code say it only in their name, as in tensorrt-cu12-bindings.
  if (!named.known() && !workload.cuda.known()) return cuda_of_package_name(workload.package);
  return named.known() && compare_known(named, workload.cuda) != 0 ? named
         : workload.cuda.known()                                   ? workload.cuda
                                                                   : named;
}

std::string wanted_in_words(const Workload& workload, const std::vector<UnmetNeed>& unmet) {
  Strings wanted;
  Strings others;
  for (const UnmetNeed& need : unmet) {
    const bool comes_with_another = any_of(unmet, [&](const UnmetNeed& other) {
      const LibraryKind* kind = kind_of_file(other.name);
      return kind != nullptr && other.lack() == Lack::Absent &&
             has(kind->component_stems, stem_of_file(need.name));
    });
    if (need.lack() != Lack::Absent || comes_with_another) continue;
    const std::string level = compatibility_level(workload.cuda).str();
    if (const LibraryKind* kind = kind_of_file(need.name)) {
      const Version major = number_in_name(need.name).known() || kind != &cudnn_kind()
                                ? number_in_name(need.name)
                                : workload.cudnn;
      add_unique(wanted, kind->title + (major.known() ? " " + std::to_string(major.major) : "") +
                             (level.empty() ? "" : " for CUDA " + level));
    } else if (contains(need.name, "builtins") || contains(need.name, "resource")) {
      add_unique(wanted, "the whole package that " + need.name + " is a part of");
    } else if (is_nvidia_library(need.name)) {
      add_unique(wanted, trim("the libraries of CUDA " + cuda_for(workload, need.name).str()));
    } else {
      others.push_back(need.name);
    }
  }
  append(wanted, providers_in_words(others));
  return "install " + join_words(wanted, "and");
}

const LoadedFile* shared_runtime_of(const Workload& workload) {
  return first_of(workload.files,
                  [](const LoadedFile& file) { return stem_of_file(file.name) == "cudart"; });
}

std::string overwritten_cause(const LibraryKind& kind) { return kind.key + " is overwritten"; }

void check_use(const LibraryUse& use, const WantedCuda& cuda, const Machine& machine,
               Verdict& verdict) {
  Verdict own;
  const bool is_as_meant = check_shadowing(use.meant, use.loaded, own);
  check_library(use.loaded, cuda, own);
  check_library_on_gpus(use.loaded, driven_gpus(machine, verdict), machine, own);
  own.blame(Id::CudaVersionMismatch, {Id::GpuUnsupported, Id::PtxTooNew});
  if (!is_as_meant) own.blame(own.findings[0].id);
  verdict.merge(own);
  // Where the workload's CUDA is known, the driver is checked once, against that.
  if (!cuda.version.known()) {
    check_driver_age(machine, use.loaded.cuda(),
                     use.loaded.label() + " for CUDA " + use.loaded.cuda().str(), verdict);
  }
}

void check_loading(const Workload& workload, const Strings& settled, const Machine& machine,
                   const PackageFixes& remedies, Verdict& verdict) {
  if (workload.damage.any()) {
    const Fix restore = remedies.restore(workload.path);
    verdict
        .add(Id::LibraryDamaged, workload.path + " " + describe(workload.damage),
             restore.or_else(
                 workload.package.empty()
                     ? "name a whole program or shared library, or a Python environment's directory"
                     : "reinstall " + workload.package))
        .is_only_possible = workload.use != FileUse::Certain;
    return;
  }
  verdict.add(workload.unread);
  check_libraries(workload, settled, machine, remedies, verdict);
  check_loaded_toolkit_libraries(workload, verdict);
  check_unmet(workload, settled, remedies, verdict);
  for (const MissingSymbol& missing : workload.symbols) {
    if (is_settled_part(missing.needed_by, settled) || is_foreign_part(missing.needed_by, workload))
      continue;
    Verdict own;
    check_symbol(missing, remedies.replace_provider(workload, missing), own);
    for (Finding& finding : own.findings) {
      remedies.name_packages(workload, missing, finding);
      tie_to_its_wheel(missing.provider, finding);
    }
    verdict.merge(own);
  }
  for (const MixedFamily& family : workload.families) check_family(family, verdict);
  Verdict optional;
  for (const MixedFamily& family : workload.optional_families) check_family(family, optional);
  verdict.merge_as_possible(optional);
  check_stacks(workload, verdict);
}

void check_running(const Workload& workload, const Machine& machine, const PackageFixes& remedies,
                   Verdict& verdict) {
  // One that compiles its kernels needs its CUDA release whichever file it loads.
  if (workload.use == FileUse::Certain || workload.compiles_kernels)
    return check_driver_and_gpus(workload, machine, remedies, verdict);
  if (workload.use == FileUse::Unknown) {
    return add_unique(
        verdict.not_checked,
        "whether " + workload.title +
            " has code for the GPU: its Python code does not show which files it loads");
  }
  Verdict own;
  check_driver_and_gpus(workload, machine, remedies, own);
  verdict.merge_as_possible(own);
}

void check_workload(const Workload& workload, const Machine& machine, Verdict& verdict) {
  check_loading(workload, {}, machine, {}, verdict);
  check_running(workload, machine, {}, verdict);
  if (!workload.damage.any() && !workload.uses_gpu)
    verdict.leave_unexamined("the GPU side of " + workload.title +
                             ": it holds no GPU code and needs no CUDA library");
}

}  // namespace gpustack
