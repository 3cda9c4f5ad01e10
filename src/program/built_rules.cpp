#include "program/built_rules.h"

#include <set>

#include "base/paths.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "program/container_rules.h"
#include "program/workload_rules.h"
#include "rules/symbol_rules.h"

namespace gpustack {
namespace {

constexpr const char* kOrWaive =
    "; if the project picks these kernels at run time, set the target's property GPUSTACK_ALLOW "
    "to this finding's id";

/// Without the containers that the project has said it picks at run time.
Images required_code(const Images& images, const Promise& promise) {
  return without_groups(images, [&](const Images& group) {
    if (has(promise.picked_code, image_names(group))) return true;
    // Device linking gives every group the PTX of all, so the machine code tells best.
    const bool is_all_ptx = all_of(group, [](const Image& image) { return image.is_ptx; });
    std::set<int> own;
    for (const Image& image : group) {
      if (image.is_ptx == is_all_ptx) own.insert(image.sm);
    }
    return any_of(promise.optional_lists, [&](const std::vector<int>& list) {
      return list.empty() || own == std::set<int>(list.begin(), list.end());
    });
  });
}

Fit worst_fit(const std::vector<Images>& parts, int sm) {
  Fit worst = Fit::MachineCode;
  for (const Images& part : parts) worst = std::min(worst, coverage_of(part, sm).fit);
  return worst;
}

/// Warns if one of the parts has no code for a capability that `who` names.
void check_claim(const std::string& title, const std::vector<Images>& parts,
                 const std::vector<int>& claimed, const std::string& who, const std::string& fix,
                 Verdict& verdict) {
  for (const Images& part : parts) {
    Strings lacking;
    for (const int sm : claimed) {
      if (coverage_of(part, sm).fit == Fit::None) add_unique(lacking, capability_text(sm));
    }
    if (lacking.empty()) continue;
    verdict
        .add(Id::GpuNotCovered,
             title + " has kernels with no code for compute capability " +
                 join_words(lacking, "or") + ", which " + who,
             fix + kOrWaive)
        .as(Severity::Warning)
        .with("code", image_names(part));
    return;
  }
}

void check_two_releases(const Workload& workload, const Promise& promise, Verdict& verdict) {
  const std::string fix =
      "build every part with one stack: call gpustack_enable_cuda() or gpustack_share_choices() "
      "before anything else looks for CUDA, in a fresh build directory, and use libraries that "
      "were built for CUDA " +
      compatibility_level(promise.cuda).str();
  const auto where = [](const LoadedFile& file) {
    return (file.path.empty() ? file.name : file.path) + "  (for " + file.needed_by + ")";
  };
  for (const LoadedFile& file : workload.files) {
    if (compare_known(file.cuda, promise.cuda) != 0) {
      verdict
          .add(Id::ToolkitMixed,
               workload.title + " loads " + file.name + ", which is of CUDA " + file.cuda.str() +
                   ", but the toolkit is CUDA " + promise.cuda.release().str(),
               fix)
          .with("loaded", where(file));
      return;
    }
    if (kind_of_file(file.name) == nullptr) continue;
    const LoadedFile* twin = first_of(workload.files, [&](const LoadedFile& other) {
      return stem_of_file(other.name) == stem_of_file(file.name) &&
             compare_known(number_in_name(other.name), number_in_name(file.name)) != 0;
    });
    if (twin == nullptr) continue;
    verdict
        .add(Id::LibraryPartsMixed,
             workload.title + " loads both " + file.name + " and " + twin->name, fix)
        .with("loaded", where(file))
        .with("loaded", where(*twin));
    return;
  }
  if (!workload.images.empty() &&
      compare_known(compatibility_level(workload.cuda), promise.cuda) != 0) {
    verdict
        .add(Id::ToolkitMixed,
             workload.title + " holds code that CUDA " + workload.cuda.str() +
                 " compiled, but the toolkit is CUDA " + promise.cuda.release().str(),
             fix)
        .as(Severity::Warning);
  }
}

void check_chosen_copies(const Workload& workload, const Promise& promise, Verdict& verdict) {
  for (const LibraryUse& use : workload.libraries) {
    const Library& loaded = use.loaded;
    const ChosenLibrary* chosen = first_with(promise.libraries, &ChosenLibrary::kind, loaded.kind);
    // What only another's library uses was not compiled with this tree's headers.
    const bool is_called = any_of(workload.files, [&](const LoadedFile& file) {
      return file.path == loaded.file.path && file.needed_by == workload.title;
    });
    // A copy on LD_LIBRARY_PATH that cannot stand in for the meant one is library-shadowed.
    if (chosen == nullptr || !is_called || chosen->real_path == use.meant.file.real_path ||
        compare_known(loaded.version(), chosen->version) == 0)
      continue;
    verdict
        .add(Id::HeaderLibraryMismatch,
             workload.title + " loads " + loaded.label() + ", but this build has chosen " +
                 chosen->version.str() + ", and its config header says so",
             "link GpuStack::" + lower(loaded.kind->key) +
                 ", or call gpustack_share_choices() before the other finder runs, in a fresh "
                 "build directory; to choose the loaded copy, name it with -D" +
                 loaded.kind->key + "_ROOT")
        .with("chosen", chosen->real_path)
        .with("loaded", loaded.file.path + "  (by " + describe(loaded.file.rule) + ")");
  }
}

void check_one_runtime(const BuiltFile& file, Verdict& verdict) {
  const Workload& workload = file.workload;
  const LoadedFile* shared = shared_runtime_of(workload);
  if (!file.has_static_runtime || shared == nullptr) return;
  verdict
      .add(Id::RuntimeMixed,
           workload.title + " holds the static CUDA runtime, and loads the shared one too",
           "for one runtime, set CUDA_RUNTIME_LIBRARY to Shared, and do not link "
           "CUDA::cudart_static")
      .as(shared->needed_by == workload.title ? Severity::Warning : Severity::Note)
      .with("for", shared->needed_by);
}

/// Only a guess says whose an unversioned symbol is, and a plug-in may get it from its host.
bool is_no_fault(const MissingSymbol& missing, const BuiltFile& file) {
  if (is_driver_library(missing.provider.name)) return true;
  if (is_nvidia_library(missing.provider.name) && !missing.provider.path.empty()) return false;
  return !file.is_program && !file.is_python_module && missing.version.empty() &&
         missing.better_copy.empty() && !missing.has_other_string_abi;
}

/// Another C++ runtime or system library may well be there where the file is run.
bool is_fault_of_the_build(const MissingSymbol& missing) {
  return missing.has_other_string_abi ||
         (is_nvidia_library(missing.provider.name) &&
          (!missing.version.empty() || !missing.better_copy.empty()));
}

}  // namespace

void check_built_code(const BuiltFile& file, const Promise& promise, Verdict& verdict) {
  const std::string& title = file.workload.title;
  const Images code = required_code(file.workload.images, promise);
  std::vector<Images> parts = parts_that_must_run(code);
  const Images of_the_tree = images_of(promise.architectures, {});
  Verdict own;
  for (const Gpu& gpu : distinct_gpus(promise.machine.gpus)) {
    // What the tree's own list lacks was reported as it was configured.
    const Fit expected =
        of_the_tree.empty() ? Fit::MachineCode : coverage_of(of_the_tree, gpu.sm).fit;
    if (code.empty() || (expected < Fit::MachineCode && worst_fit(parts, gpu.sm) >= expected))
      continue;
    check_each_container(code, title, gpu, promise.machine,
                         "compile all of its CUDA sources, and those of the archives that it "
                         "links, for " +
                             std::to_string(gpu.sm) + kOrWaive,
                         own);
  }
  if (own.findings.empty() && promise.are_binding) {
    check_claim(title, parts,
                mapped(promise.architectures, [](const Architecture& entry) { return entry.sm; }),
                "the config header names",
                "compile them for the tree's list, " + to_cmake(promise.architectures), own);
  }
  if (own.findings.empty()) {
    for (const Images& images : file.libraries_code)
      append(parts, parts_that_must_run(required_code(images, promise)));
    check_claim(title, parts, file.checked_gpus, "its gpustack_check() accepts",
                "give their architectures in the property CUDA_ARCHITECTURES of a target that it "
                "surely links, or of its own",
                own);
  }
  // A library for one kind of GPU is made to be opened only there.
  !file.is_program&& is_for_one_kind_of_gpu(code) ? verdict.merge_as_possible(own)
                                                  : verdict.merge(own);
}

void check_built_loading(const BuiltFile& file, const Promise& promise, Verdict& verdict) {
  Workload rest = file.workload;
  erase_if(rest.symbols, [&](const MissingSymbol& each) { return is_no_fault(each, file); });
  Verdict own;
  for (const MissingSymbol& missing : filtered(rest.symbols, is_fault_of_the_build)) {
    check_symbol(missing, "", own);
    own.findings.back().about(Subject::Build);
  }
  // A program with no GPU side is no affair of the stack's.
  if (!rest.uses_gpu) return verdict.merge(own);
  check_two_releases(rest, promise, own);
  check_chosen_copies(rest, promise, own);
  for (const Id cause : {Id::ToolkitMixed, Id::HeaderLibraryMismatch}) own.blame(cause);
  check_one_runtime(file, own);
  verdict.merge(own);
  if (own.has_error()) return;

  erase_if(rest.symbols, is_fault_of_the_build);
  erase_if(rest.unmet, [](const UnmetNeed& need) { return is_driver_library(need.name); });
  erase_if(rest.unread, [](const Gap& gap) { return gap.kind == Gap::Kind::DriverLink; });
  rest.images.clear();
  Verdict elsewhere;
  check_loading(rest, {}, promise.machine, {}, elsewhere);
  for (const Gpu& gpu : distinct_gpus(promise.machine.gpus)) {
    for (const LoadedFile& library : rest.files) {
      if (!library.images.empty()) check_others_code(library, gpu, promise.machine, elsewhere);
    }
  }
  verdict.merge_as_possible(elsewhere);
}

Verdict with_library_path(const Verdict& unaided, const Verdict& in_this_shell) {
  const auto is_in = [](const Verdict& verdict, const Finding& finding) {
    return first_with(verdict.findings, &Finding::message, finding.message) != nullptr;
  };
  Verdict verdict = in_this_shell;
  for (const Finding& finding : unaided.findings) {
    if (finding.weight() == Severity::Error && !is_in(verdict, finding))
      verdict.add(finding).with("when", "LD_LIBRARY_PATH is not as in this build");
  }
  for (Finding& finding : verdict.findings) {
    if (!is_in(unaided, finding) || !is_in(in_this_shell, finding)) finding.is_only_possible = true;
  }
  return verdict;
}

}  // namespace gpustack
