#include "choose/toolkit_choice.h"

#include "base/paths.h"
#include "choose/visual_studio.h"
#include "observe/library.h"
#include "observe/toolkit_search.h"
#include "rules/fixes.h"
#include "rules/toolkit_rules.h"

namespace gpustack {
namespace {

/// The program in a value that may carry arguments, as CMAKE_CUDA_COMPILER and CUDACXX may.
std::string program_in(const System& system, const std::string& value) {
  std::string whole = system.find_program(value);
  const Strings words = contains(value, ";") ? split_list(value, ";") : split_command(value);
  return !whole.empty() || words.empty() ? whole : system.find_program(words[0]);
}

class ToolkitChooser {
 public:
  ToolkitChooser(const System& system, const ToolkitSettings& settings, const Platform& platform)
      : system_(system),
        settings_(settings),
        platform_(platform),
        is_enabled_(!settings.enabled.compiler.empty()) {}

  ToolkitChoice choose() {
    choice_.toolkit = pick();
    if (!choice_.toolkit) return std::move(choice_);
    const Toolkit& toolkit = *choice_.toolkit;
    choice_.trace.push_back("taken: " + toolkit.root + "  (from " + toolkit.origin + ")");
    check_agreement(toolkit);
    if (choice_.verdict.findings.empty()) check_findcudas(toolkit);
    if (settings_.visual_studio.is_used && !is_enabled_)
      check_visual_studio(system_, settings_.visual_studio, toolkit, platform_, choice_.verdict);
    check_toolkit(toolkit, choice_.verdict);
    if (!fits_framework(toolkit)) report_framework(toolkit);
    return std::move(choice_);
  }

 private:
  std::optional<Toolkit> pick() {
    const FixedToolkit& fixed = settings_.fixed;
    const ToolkitPlace named[] = {{"the enabled CUDA compiler", settings_.enabled.compiler, true},
                                  {fixed.origin, fixed.compiler, true},
                                  {fixed.origin, fixed.root, false},
                                  {"CMAKE_CUDA_COMPILER", settings_.compiler, true},
                                  {"CUDACXX", trim(system_.env("CUDACXX")), true}};
    for (const ToolkitPlace& place : named) {
      const bool is_ignored = settings_.visual_studio.is_used && &place >= &named[3];
      if (place.path.empty() || is_ignored) continue;
      choice_.is_named = true;
      std::optional<Toolkit> toolkit = place.is_compiler
                                           ? from_compiler(place)
                                           : usable(observe_place(system_, place, platform_));
      if (toolkit && toolkit->root == fixed.root) toolkit->origin = fixed.origin;
      return toolkit;
    }
    choice_.is_named = !settings_.roots.empty();
    const std::optional<Toolkit> integrated =
        choice_.is_named ? std::nullopt
                         : visual_studios_toolkit(system_, settings_.visual_studio, platform_);
    return integrated ? integrated : from_folders(settings_.roots);
  }

  /// Unknown if there is no framework.
  [[nodiscard]] Version frameworks_cuda() const {
    return observe_built_for(system_.binary(settings_.framework), {});
  }

  [[nodiscard]] bool fits_framework(const Toolkit& toolkit) const {
    return compare_known(frameworks_cuda(), toolkit.version()) == 0;
  }

  [[nodiscard]] bool is_ideal(const Toolkit& toolkit) const {
    return fits_framework(toolkit) && !(settings_.wants_compiler && toolkit.compiler.empty());
  }

  void report_framework(const Toolkit& toolkit) {
    const std::string cuda = "CUDA " + frameworks_cuda().str();
    Fix fix = "install a " + cuda +
              " toolkit and name it with -DCUDAToolkit_ROOT=<directory>, or install a build of " +
              settings_.framework_title + " for " + toolkit.label();
    for (const ToolkitPlace& place : toolkit_places(system_, settings_.search)) {
      const Toolkit other = observe_place(system_, place, platform_);
      if (!other.is_usable() || other.compiler.empty() || !fits_framework(other)) continue;
      fix = std::string(is_enabled_ ? "in a fresh build directory, " : "") +
            "use the toolkit that is already here: -DCUDAToolkit_ROOT=" + shell_quote(other.root);
      break;
    }
    choice_.verdict
        .add(Id::CudaVersionMismatch,
             settings_.framework_title + " was built for " + cuda + ", but the toolkit is " +
                 toolkit.label(),
             fix)
        .with("library", settings_.framework)
        .with("toolkit", toolkit.root + "  (from " + toolkit.origin + ")");
  }

  std::optional<Toolkit> from_compiler(const ToolkitPlace& place) {
    const std::string compiler = program_in(system_, place.path);
    const std::string name_nvcc = "set " + place.origin + " to the full path of nvcc, or unset it";
    if (compiler.empty()) {
      choice_.verdict.add(Id::ToolkitNotFound,
                          "there is no program " + place.path + " (from " + place.origin + ")",
                          is_enabled_ ? "configure in a fresh build directory" : name_nvcc);
      return std::nullopt;
    }
    Strings roots = split_list(settings_.fixed.root, ";");
    append(roots, settings_.roots);
    if (is_clang(system_, compiler)) {
      const std::string& enabled_root = settings_.enabled.root;
      std::optional<Toolkit> toolkit =
          from_folders(enabled_root.empty() ? roots : Strings{enabled_root});
      if (toolkit) use_clang(system_, compiler, *toolkit);
      return toolkit;
    }
    Toolkit toolkit = observe_toolkit_of_nvcc(system_, compiler, roots, platform_);
    toolkit.origin = place.origin;
    if (toolkit.compiler.empty() && !toolkit.is_usable()) {
      choice_.verdict.add(Id::ToolkitNotFound,
                          compiler + " (from " + place.origin + ") is not a CUDA compiler",
                          name_nvcc);
      return std::nullopt;
    }
    return usable(toolkit);
  }

  std::optional<Toolkit> usable(const Toolkit& toolkit) {
    if (toolkit.is_usable()) return toolkit;
    choice_.verdict.add(Id::ToolkitNotFound,
                        toolkit.root + " (from " + toolkit.origin + ") " + describe_fault(toolkit),
                        toolkit.denied.empty() ? advice() : allow_reading(toolkit.denied));
    return std::nullopt;
  }

  /// What the build tree has, unless the user has since stated a directory with another.
  std::optional<Toolkit> kept_toolkit() {
    const KeptToolkit& kept = settings_.kept;
    for (const ToolkitPlace& place : kept.preferred.empty()
                                         ? std::vector<ToolkitPlace>()
                                         : toolkit_places(system_, settings_.search)) {
      if (!has(kept.preferred, place.path)) continue;
      const Toolkit toolkit = observe_place(system_, place, platform_);
      if (toolkit.is_usable()) return toolkit;
    }
    if (kept.copy.place.empty()) return std::nullopt;
    Toolkit toolkit = observe_toolkit(system_, kept.copy.place, platform_);
    if (toolkit.is_usable() && toolkit.compiler != kept.compiler &&
        system_.is_file(kept.compiler)) {
      if (is_clang(system_, kept.compiler)) {
        use_clang(system_, kept.compiler, toolkit);
      } else if (Toolkit own =
                     observe_toolkit_of_nvcc(system_, kept.compiler, {toolkit.root}, platform_);
                 own.root == toolkit.root) {
        toolkit = std::move(own);
      }
    }
    toolkit.origin = kept.origin;
    return toolkit.is_usable() ? std::optional(toolkit) : std::nullopt;
  }

  /// Named roots are final. Without any, the usual places are searched.
  std::optional<Toolkit> from_folders(const Strings& roots) {
    if (std::optional<Toolkit> kept = roots.empty() ? kept_toolkit() : std::nullopt) return kept;
    std::vector<ToolkitPlace> places = roots.empty() && !settings_.kept.is_absent
                                           ? toolkit_places(system_, settings_.search)
                                           : std::vector<ToolkitPlace>();
    for (const std::string& root : roots) places.push_back({"CUDAToolkit_ROOT", root, false});
    Verdict miss;
    Finding& finding = miss.add(Id::ToolkitNotFound, "no CUDA toolkit was found", "");
    std::optional<Toolkit> second_best;
    for (const ToolkitPlace& place : places) {
      Toolkit toolkit = observe_place(system_, place, platform_);
      if (toolkit.is_usable() && is_ideal(toolkit)) return toolkit;
      const std::string where = place.path + "  (" + place.origin + ")";
      if (toolkit.is_usable()) {
        choice_.trace.push_back("passed over: " + where + " has no nvcc, or is for another CUDA");
        if (!second_best || (!fits_framework(*second_best) && fits_framework(toolkit)))
          second_best = toolkit;
        continue;
      }
      choice_.trace.push_back("rejected: " + where + " " + describe_fault(toolkit));
      if (roots.size() == 1) return usable(toolkit);
      const bool holds_nothing =
          toolkit.fault == ToolkitFault::Absent || toolkit.fault == ToolkitFault::Empty;
      if (roots.empty() && holds_nothing) {
        finding.with("tried", where);
      } else {
        finding.with("rejected", toolkit.root + " " + describe_fault(toolkit));
      }
    }
    if (second_best) return second_best;
    finding.fix = advice();
    finding.is_absence = roots.empty();
    choice_.verdict.merge(miss);
    return std::nullopt;
  }

  [[nodiscard]] std::string advice() const {
    const Toolkit meant = findcudas_toolkit();
    const std::string other =
        meant.is_usable() ? meant.root : root_with_compiler(system_, settings_.search, platform_);
    if (!other.empty())
      return "use the toolkit that is already here: -DCUDAToolkit_ROOT=" + shell_quote(other);
    return "install the CUDA toolkit, and name its directory with -DCUDAToolkit_ROOT=<directory>";
  }

  [[nodiscard]] Toolkit findcudas_toolkit() const {
    Toolkit none;
    none.fault = ToolkitFault::Absent;
    return settings_.findcuda_root.empty()
               ? none
               : observe_toolkit(system_, settings_.findcuda_root, platform_);
  }

  /// Many projects' instructions still name the toolkit so. It may also be FindCUDA's cached guess.
  void check_findcudas(const Toolkit& toolkit) {
    const Toolkit meant = findcudas_toolkit();
    if (!meant.is_usable() || is_same_toolkit(system_, meant, toolkit)) return;
    // Once CUDA is enabled, CMake itself fills CMAKE_CUDA_COMPILER.
    const bool is_users = !settings_.roots.empty() || !trim(system_.env("CUDACXX")).empty() ||
                          (!is_enabled_ && !settings_.compiler.empty());
    Verdict own;
    report_other_toolkit(toolkit, "CUDA_TOOLKIT_ROOT_DIR", meant.root + " (" + meant.label() + ")",
                         "only FindCUDA reads that variable: in a fresh build directory, add " +
                             (is_users ? "-DCUDA_TOOLKIT_ROOT_DIR=" + shell_quote(toolkit.root)
                                       : "-DCUDAToolkit_ROOT=" + shell_quote(meant.root)),
                         own);
    choice_.verdict.merge_as_possible(own);
  }

  void check_agreement(const Toolkit& toolkit) {
    Verdict& verdict = choice_.verdict;
    const std::string fresh =
        "CMake keeps a CUDA compiler once it is enabled: configure in a fresh build directory" +
        (settings_.visual_studio.is_used && !settings_.roots.empty()
             ? ", with -T \"cuda=" + settings_.roots[0] + "\""
             : "");
    const std::string& fixed = settings_.fixed.root;
    if (!fixed.empty() && toolkit.root != fixed) {
      return report_other_toolkit(toolkit, "an earlier find_package(GpuStack)", fixed,
                                  "enable CUDA with gpustack_enable_cuda()", verdict);
    }
    bool root_agrees = settings_.roots.empty();
    std::string named;
    for (const std::string& root : settings_.roots) {
      const Toolkit other = observe_toolkit(system_, root, platform_);
      if (is_same_toolkit(system_, other, toolkit)) root_agrees = true;
      named = root + " (" + (other.is_usable() ? other.label() : "which " + describe_fault(other)) +
              ")";
    }
    if (!root_agrees && !fixed.empty()) {
      report_other_toolkit(
          toolkit, "CUDAToolkit_ROOT", named,
          "in a fresh build directory, name it for the whole tree: -DCUDAToolkit_ROOT=" +
              shell_quote(settings_.roots[0]),
          verdict);
      verdict.findings.back().with("cause",
                                   "an earlier find_package(GpuStack) has fixed the toolkit");
      return;
    }
    if (!root_agrees) {
      return report_other_toolkit(
          toolkit, "CUDAToolkit_ROOT", named,
          is_enabled_ ? fresh : "name one toolkit: unset CUDAToolkit_ROOT or " + toolkit.origin,
          verdict);
    }
    const std::string compiler = is_enabled_ && !settings_.visual_studio.is_used
                                     ? program_in(system_, settings_.compiler)
                                     : "";
    if (!compiler.empty() && !system_.same_file(compiler, toolkit.compiler) &&
        !is_clang(system_, compiler) &&
        !is_same_toolkit(system_, observe_toolkit_of_nvcc(system_, compiler, {}, platform_),
                         toolkit)) {
      return report_other_toolkit(toolkit, "CMAKE_CUDA_COMPILER", compiler, fresh, verdict);
    }
    const std::string& cudart = settings_.cudart;
    const std::string own =
        toolkit.shared_runtime.empty() ? toolkit.static_runtime : toolkit.shared_runtime;
    if (!cudart.empty() &&
        parent_path(system_.real_path(cudart)) != parent_path(system_.real_path(own))) {
      report_other_toolkit(
          toolkit, "the target CUDA::cudart", cudart,
          "call find_package(CUDAToolkit) after gpustack_enable_cuda(), in a fresh build directory",
          verdict);
    }
  }

  const System& system_;
  const ToolkitSettings& settings_;
  const Platform& platform_;
  bool is_enabled_;
  ToolkitChoice choice_;
};

}  // namespace

ToolkitChoice choose_toolkit(const System& system, const ToolkitSettings& settings,
                             const Platform& platform) {
  return ToolkitChooser(system, settings, platform).choose();
}

std::string root_with_compiler(const System& system, const ToolkitSearch& search,
                               const Platform& platform) {
  for (const ToolkitPlace& place : toolkit_places(system, search)) {
    const Toolkit toolkit = observe_place(system, place, platform);
    if (toolkit.is_usable() && !toolkit.compiler.empty()) return toolkit.root;
  }
  return {};
}

}  // namespace gpustack
