#include "probe/toolkit_choice.h"

#include "base/files.h"
#include "base/paths.h"
#include "observe/toolkit_search.h"
#include "probe/request.h"
#include "rules/toolkit_rules.h"

namespace gpustack {
namespace {

/// The program in a value that may carry arguments, as CMAKE_CUDA_COMPILER and CUDACXX may.
std::string program_in(const std::string& value) {
  std::string whole = find_program(value);
  const Strings words = contains(value, ";") ? split_list(value, ";") : split_command(value);
  return !whole.empty() || words.empty() ? whole : find_program(words[0]);
}

class ToolkitChoice {
 public:
  ToolkitChoice(const Record& request, Verdict& verdict)
      : request_(request),
        platform_(platform_of(request)),
        roots_(request.list("toolkit.root")),
        verdict_(verdict) {}

  std::optional<Toolkit> choose() {
    std::optional<Toolkit> toolkit = pick();
    if (!toolkit) return toolkit;
    if (check_agreement(*toolkit)) check_toolkit(*toolkit, verdict_);
    if (toolkit->compiler.empty()) report_no_compiler(*toolkit, root_with_compiler(), verdict_);
    return toolkit;
  }

 private:
  std::optional<Toolkit> pick() {
    const std::vector<ToolkitPlace> named{
        {"the enabled CUDA compiler", request_.get("enabled.compiler"), true},
        {request_.get("fixed.origin"), request_.get("fixed.compiler"), true},
        {request_.get("fixed.origin"), request_.get("fixed.root"), false},
        {"CMAKE_CUDA_COMPILER", request_.get("cuda.compiler"), true},
        {"CUDACXX", trim(env("CUDACXX")), true}};
    for (const ToolkitPlace& place : named) {
      if (place.path.empty()) continue;
      std::optional<Toolkit> toolkit =
          place.is_compiler ? from_compiler(place) : usable(observe_place(place, platform_));
      if (toolkit && is_fixed_toolkit(*toolkit)) toolkit->origin = request_.get("fixed.origin");
      return toolkit;
    }
    return from_folders(roots_);
  }

  [[nodiscard]] bool is_fixed_toolkit(const Toolkit& toolkit) const {
    return toolkit.root == request_.get("fixed.root");
  }

  std::optional<Toolkit> from_compiler(const ToolkitPlace& place) {
    const std::string compiler = program_in(place.path);
    if (compiler.empty()) {
      const bool enabled = !request_.get("enabled.compiler").empty();
      verdict_.error("toolkit-not-found",
                     "there is no program " + place.path + " (from " + place.origin + ")",
                     enabled ? "configure in a fresh build folder"
                             : "set " + place.origin + " to the full path of nvcc, or unset it");
      return std::nullopt;
    }
    Strings roots = request_.list("fixed.root");
    append(roots, roots_);
    if (is_clang(compiler)) {
      const Strings enabled_root = request_.list("enabled.root");
      std::optional<Toolkit> toolkit = from_folders(enabled_root.empty() ? roots : enabled_root);
      if (toolkit) use_clang(compiler, *toolkit);
      return toolkit;
    }
    Toolkit toolkit = observe_toolkit_of_nvcc(compiler, roots, platform_);
    toolkit.origin = place.origin;
    if (toolkit.compiler.empty() && !toolkit.problem.empty()) {
      verdict_.error("toolkit-not-found",
                     compiler + " (from " + place.origin + ") is not a CUDA compiler",
                     "set " + place.origin + " to the full path of nvcc, or unset it");
      return std::nullopt;
    }
    return usable(toolkit);
  }

  std::optional<Toolkit> usable(const Toolkit& toolkit) {
    if (toolkit.problem.empty()) return toolkit;
    verdict_.error("toolkit-not-found",
                   toolkit.root + " (from " + toolkit.origin + ") " + toolkit.problem, advice());
    return std::nullopt;
  }

  /// Named roots are final. Without any, the usual places are searched.
  std::optional<Toolkit> from_folders(const Strings& roots) {
    std::vector<ToolkitPlace> places;
    for (const std::string& root : roots) places.push_back({"CUDAToolkit_ROOT", root, false});
    if (roots.empty()) places = usual_places();
    Strings origins;
    std::vector<Detail> rejected;
    for (const ToolkitPlace& place : places) {
      Toolkit toolkit = observe_place(place, platform_);
      if (toolkit.problem.empty()) return toolkit;
      if (roots.size() == 1) return usable(toolkit);
      add_unique(origins, place.origin);
      const bool holds_something =
          !toolkit.library_dir.empty() || contains(toolkit.problem, "headers");
      if (!roots.empty() || holds_something)
        rejected.push_back({"rejected", toolkit.root + " " + toolkit.problem});
    }
    Finding& finding = verdict_.error("toolkit-not-found", "no CUDA toolkit was found", advice());
    finding.details = rejected;
    finding.with("tried", join(origins, ", "));
    return std::nullopt;
  }

  [[nodiscard]] std::vector<ToolkitPlace> usual_places() const {
    ToolkitSearch search;
    search.prefixes = request_.list("search.prefixes");
    search.pythons = request_.list("search.pythons");
    search.find_roots = request_.list("search.find_roots");
    search.ignored = request_.list("search.ignored");
    search.use_environment = request_.flag("search.environment");
    search.use_system = request_.flag("search.system");
    return toolkit_places(search);
  }

  [[nodiscard]] std::string root_with_compiler() const {
    for (const ToolkitPlace& place : usual_places()) {
      const Toolkit toolkit = observe_place(place, platform_);
      if (toolkit.problem.empty() && !toolkit.compiler.empty()) return toolkit.root;
    }
    return {};
  }

  [[nodiscard]] std::string advice() const {
    const std::string other = root_with_compiler();
    if (!other.empty())
      return "use the toolkit that is already here: -DCUDAToolkit_ROOT=" + shell_quote(other);
    return "install the CUDA toolkit, and name its folder with -DCUDAToolkit_ROOT=<folder>";
  }

  bool report_mixed(const Toolkit& toolkit, const std::string& who, const std::string& other,
                    const std::string& fix) {
    verdict_
        .error("toolkit-mixed",
               who + " names another toolkit than " + toolkit.origin + ", which gives " +
                   toolkit.label(),
               fix)
        .with("toolkit", toolkit.root)
        .with("other", other);
    return false;
  }

  bool check_agreement(const Toolkit& toolkit) {
    const std::string fresh =
        "CMake keeps a CUDA compiler once it is enabled: configure in a fresh build folder";
    const bool enabled = !request_.get("enabled.compiler").empty();
    const std::string fixed = request_.get("fixed.root");
    if (!fixed.empty() && !is_fixed_toolkit(toolkit)) {
      return report_mixed(toolkit, "an earlier find_package(GpuStack)", fixed,
                          "enable CUDA with gpustack_enable_cuda()");
    }
    bool root_agrees = roots_.empty();
    std::string named;
    for (const std::string& root : roots_) {
      const Toolkit other = observe_toolkit(root, platform_);
      root_agrees = root_agrees || is_same_toolkit(other, toolkit);
      named =
          root + " (" + (other.problem.empty() ? other.label() : "which " + other.problem) + ")";
    }
    if (!root_agrees) {
      return report_mixed(
          toolkit, "CUDAToolkit_ROOT", named,
          enabled ? fresh : "name one toolkit: unset CUDAToolkit_ROOT or " + toolkit.origin);
    }
    const std::string compiler = enabled ? program_in(request_.get("cuda.compiler")) : "";
    if (!compiler.empty() && !same_file(compiler, toolkit.compiler) && !is_clang(compiler) &&
        !is_same_toolkit(observe_toolkit_of_nvcc(compiler, {}, platform_), toolkit)) {
      return report_mixed(toolkit, "CMAKE_CUDA_COMPILER", compiler, fresh);
    }
    const std::string cudart = request_.get("toolkit.cudart");
    const std::string own =
        toolkit.shared_runtime.empty() ? toolkit.static_runtime : toolkit.shared_runtime;
    if (!cudart.empty() && parent_path(real_path(cudart)) != parent_path(real_path(own))) {
      return report_mixed(
          toolkit, "the target CUDA::cudart", cudart,
          "call find_package(CUDAToolkit) after gpustack_enable_cuda(), in a fresh build folder");
    }
    return true;
  }

  const Record& request_;
  Platform platform_;
  Strings roots_;
  Verdict& verdict_;
};

}  // namespace

std::optional<Toolkit> choose_toolkit(const Record& request, Verdict& verdict) {
  return ToolkitChoice(request, verdict).choose();
}

}  // namespace gpustack
