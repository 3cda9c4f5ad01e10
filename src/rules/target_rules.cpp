#include "rules/target_rules.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "rules/architecture_choice.h"
#include "rules/fixes.h"
#include "rules/gpu_rules.h"
#include "rules/nvcc_flags.h"
#include "rules/pasted.h"

namespace gpustack {
namespace {

/// A target's property goes to the compiler as it stands, so only CMake's own spelling works there.
bool is_in_cmakes_syntax(std::string entry) {
  if (has({"native", "all", "all-major"}, entry)) return true;
  entry = replace_all(replace_all(entry, "-real", ""), "-virtual", "");
  if (ends_with(entry, "a") || ends_with(entry, "f")) entry.pop_back();
  return is_digits(entry);
}

/// Kernels may be picked at run time, so code that one target lacks is never a certain failure.
void warn_of_coverage(const Architectures& list, const Version& cuda, const std::string& subject,
                      const Machine& machine, const Gpus& gpus, const std::string& fix,
                      Verdict& verdict) {
  const CudaRelease* release = find_cuda_release(cuda);
  const Images images = images_of(list, release == nullptr ? Version() : release->ptx_isa);
  for (const Gpu& gpu : images.empty() ? Gpus() : gpus) {
    Verdict own;
    check_coverage(images, subject, gpu, machine, replace_all(fix, "{sm}", std::to_string(gpu.sm)),
                   own);
    verdict.merge_as_possible(own);
  }
}

}  // namespace

void check_target_architectures(const TargetGroup& targets, const Report& report, const Gpus& gpus,
                                Verdict& verdict) {
  if (!targets.compiles_cuda || !report.toolkit) return;
  const std::string label = targets.label();
  const std::string chosen = report.architectures.str();
  Verdict judged_below;
  const bool means_the_same =
      targets.architectures != chosen &&
      to_cmake(read_architectures(targets.architectures, "", *report.toolkit, report.machine,
                                  judged_below)) == chosen;
  if (targets.is_early && !means_the_same) {
    verdict.add(Id::ArchitectureOverridden,
                label + " came before gpustack_enable_cuda(), and " +
                    (targets.architectures == chosen
                         ? "had no architectures; it is given \""
                         : "has the architectures \"" + targets.architectures + "\", not \"") +
                    chosen + "\"",
                "call find_package(GpuStack) and gpustack_enable_cuda() before adding it");
  }
  FlagArchitectures asked = architectures_in_flags(targets.flags);
  if (targets.architectures == chosen && asked.entries.empty() && !asked.has_hidden) return;
  const bool is_hidden = contains(targets.architectures, "$<");
  Strings entries = is_hidden || is_off(targets.architectures)
                        ? Strings()
                        : split_list(targets.architectures, ";");
  for (const std::string& entry : entries) {
    if (is_in_cmakes_syntax(entry)) continue;
    verdict.add(
        Id::ArchitectureInvalid,
        "\"" + entry + "\" in the CUDA_ARCHITECTURES of " + label + " is not in CMake's syntax",
        "write numbers such as 86 or 90a-real; gpustack_select_architectures() turns other "
        "spellings into these");
    return;
  }
  append(entries, asked.entries);
  Strings known;
  for (const std::string& entry : entries) {
    const bool is_unknown =
        entry == "native" && (!report.machine.is_local || report.machine.gpus.empty());
    asked.has_hidden = asked.has_hidden || is_unknown;
    if (!is_unknown) known.push_back(entry);
  }
  if (known.empty()) return;
  Verdict own;
  const Architectures list =
      read_architectures(join(known, ";"), label, *report.toolkit, report.machine, own);
  verdict.merge(own);
  if (own.has_error() || is_hidden || asked.has_hidden || to_cmake(list) == chosen) return;
  warn_of_coverage(list, report.toolkit->version(), label, report.machine, gpus,
                   "add {sm} to its architectures; if the project picks its kernels at run time, "
                   "set its property GPUSTACK_ALLOW to this finding's id",
                   verdict);
}

void report_foreign_library(const TargetGroup& targets, const std::string& path,
                            const Version& cuda, const Toolkit& toolkit, Verdict& verdict) {
  verdict
      .add(Id::ToolkitMixed,
           file_name(path) + ", linked by " + targets.label() + ", is of " +
               (cuda.known() ? "CUDA " + cuda.str() : "another CUDA") + ", but the toolkit is " +
               toolkit.label(),
           "link the toolkit's own: find_package(CUDAToolkit) after gpustack_share_choices(), in a "
           "fresh build directory, gives its CUDA:: targets")
      .with("library", path)
      .with("toolkit", toolkit.root);
}

void check_one_copy(const Library& first, const Library& other, Verdict& verdict) {
  // Two copies of one build are as good as one.
  if (parent_path(first.file.real_path) == parent_path(other.file.real_path) ||
      (compare_known(first.best_version(), other.best_version()) == 0 &&
       compare_known(compatibility_level(first.cuda()), other.cuda()) == 0))
    return;
  verdict
      .add(Id::LibraryMixed, "the build uses " + first.label() + ", and " + other.label() + " too",
           "call gpustack_share_choices() before any other finder runs, and configure in a fresh "
           "build directory with no setting that names the second copy")
      .with("first", first.file.path)
      .with("second", other.file.path);
}

void report_older_neighbour(const TargetGroup& targets, const Library& library,
                            const std::string& path, const std::string& older,
                            const std::string& symbol, Verdict& verdict) {
  verdict
      .add(Id::LibraryPartsMixed,
           targets.label() + " links the toolkit's " + file_name(path) + ", but " +
               library.label() + " brings " + file_name(older) + ", which lacks " + symbol,
           "install the toolkit's release of that library beside " + library.kind->title +
               ", or name a " + library.kind->title + " that has none beside it with -D" +
               library.kind->key + "_ROOT")
      .as(Severity::Warning)
      .with("older", older);
}

void report_mixed_runtimes(const MixedRuntimes& mixed, Verdict& verdict) {
  const auto add = [&](const Strings& names, const char* before, const char* after, const char* fix,
                       Severity severity) {
    TargetGroup targets;
    targets.names = names;
    if (!names.empty())
      verdict.add(Id::RuntimeMixed, before + targets.label() + after, fix).as(severity);
  };
  const char* both = "both the shared and the static CUDA runtime are on the link line of ";
  add(mixed.named, both, ", so the order of the libraries decides which is used",
      "link GpuStack::cuda in place of CUDA::cudart and CUDA::cudart_static, and choose the kind "
      "with CUDA_RUNTIME_LIBRARY",
      Severity::Warning);
  // CMake's own comes last, so the linker takes nothing from it.
  add(mixed.by_default, both, ", since CMake adds the static one for CUDA code",
      "none is needed, as the shared one wins; to say so, set CUDA_RUNTIME_LIBRARY to Shared",
      Severity::Note);
  add(mixed.in_process, "the static CUDA runtime in ",
      " does not see the errors of the shared one, which a linked library uses",
      "for one runtime, set CUDA_RUNTIME_LIBRARY to Shared, and do not link CUDA::cudart_static",
      Severity::Note);
}

void report_local_code(const std::string& command, const ArchitectureChoice& choice,
                       Verdict& verdict) {
  verdict.add(Id::ArchitectureNotPortable,
              command + "() ships code for this machine's GPUs alone: " + choice.str(),
              "for every GPU, configure with -DGPUSTACK_ARCHITECTURES=portable; or name the GPUs "
              "that must run it in GPUSTACK_TARGET_GPUS");
}

void check_shipped_code(const std::string& command, const TargetGroup& targets, Verdict& verdict) {
  if (command.empty() || targets.architectures != "native") return;
  verdict.add(Id::ArchitectureNotPortable,
              command + "() is called, but native gives " + targets.label() +
                  " code for this machine's GPUs alone",
              configure_with("leave CUDA_ARCHITECTURES as it is, and configure with ",
                             "GPUSTACK_ARCHITECTURES", "portable"));
}

void check_built_with(const BuiltWith& built, const Report& report, const Gpus& gpus,
                      Verdict& verdict) {
  if (built.name.empty() || !report.toolkit) return;
  const Toolkit& toolkit = *report.toolkit;
  const bool is_other_level =
      compare_known(compatibility_level(built.cuda), toolkit.version()) != 0;
  if (built.cuda_range) {
    if (!built.cuda_range->contains(toolkit.version()))
      verdict
          .add(Id::CudaVersionMismatch,
               built.name + " was built with CUDA " + built.cuda.release().str() + " and needs " +
                   built.cuda_range->str() + ", but the toolkit is " + toolkit.label(),
               "name a toolkit in that range with -DCUDAToolkit_ROOT=<directory>")
          .with("toolkit", toolkit.root);
  } else if (is_other_level || toolkit.version().release() < built.cuda.release()) {
    verdict
        .add(
            Id::CudaVersionMismatch,
            built.name + " was built with CUDA " + built.cuda.release().str() +
                ", but the toolkit is " + toolkit.label(),
            "use CUDA " + built.cuda.release().str() +
                (built.cuda.major < 11 ? ""
                                       : " or a later " + std::to_string(built.cuda.major) + ".x") +
                " with -DCUDAToolkit_ROOT=<directory>, or build " + built.name + " again with " +
                toolkit.label())
        .error_if(is_other_level)
        .with("toolkit", toolkit.root);
  }
  for (const std::string& list : built.architectures) {
    Verdict its_own_business;
    warn_of_coverage(read_architectures(list, "", toolkit, report.machine, its_own_business),
                     built.cuda, built.name, report.machine, gpus,
                     "build " + built.name + " again with {sm} among the architectures", verdict);
  }
}

void check_built_with(const LibraryRequest& request, const Version& found, Verdict& verdict) {
  const Version& built = request.built_with;
  const std::optional<VersionRange>& range = request.users_range;
  const bool fits =
      range ? range->contains(found)
            : !built.known() || (found.major == built.major && found.release() >= built.release());
  if (fits || !found.known()) return;
  const std::string& title = request.kind->title;
  const std::string wanted =
      range ? range->str()
            : built.release().str() + " or a later " + std::to_string(built.major) + ".x";
  verdict.add(Id::VersionUnsatisfied,
              request.user + (built.known() ? " was built with " + title + " " + built.str() : "") +
                  (!range          ? ""
                   : built.known() ? " and needs " + wanted
                                   : " needs " + title + " " + wanted) +
                  ", but this one is " + found.str(),
              "install " + title + " " + wanted + ", and name it with -D" + request.kind->key +
                  "_ROOT=<directory>");
}

std::string users_range(const std::string& text, const std::string& library, const Version& built,
                        bool is_linked, Verdict& verdict) {
  const std::string what = "REQUIRE " + library + " " + text + " in gpustack_install_dependency()";
  std::optional<VersionRange> range =
      read_version_range(text, library == "CUDA" ? Numbering::Cuda : Numbering::Library);
  if (!range) {
    verdict.add(Id::OptionInvalid, what + " has no version or range",
                "write a minimum such as 9.0, or a range such as 9.0...<10");
    return {};
  }
  const Version next(built.major + 1);
  if (!range->max.known()) range = VersionRange{range->min, next, false};
  if (!range->contains(built)) {
    verdict.add(Id::VersionUnsatisfied,
                what + " rules out " + built.str() + ", which this build has",
                "widen the range, or build with a release in it");
  } else if (is_linked &&
             (range->min.major < built.major || range->max > next || range->contains(next))) {
    verdict
        .add(Id::VersionUnsatisfied,
             what + " admits another major than that of " + built.str() +
                 ", which compiled code cannot use",
             "write REQUIRE " + library + " " + std::to_string(built.major) + "...<" + next.str())
        .as(Severity::Warning);
  }
  return range->str();
}

}  // namespace gpustack
