#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.h"
#include "base/version.h"

// What a project has made of the stack, as its configure run ends.
namespace gpustack {

/// Targets that agree in all that is judged of them.
struct TargetGroup {
  Strings names;
  bool compiles_cuda = false;
  bool is_early = false;      ///< Made before the architectures were chosen.
  std::string architectures;  ///< Its CUDA_ARCHITECTURES.
  std::string flags;          ///< Compile options, which may hold generator expressions.
  Strings links;              ///< Paths, and names for the linker to look up.
  Strings hidden_links;  ///< Generator expressions, and targets that only another directory sees.
  Strings link_folders;
  std::string allow;
  /// Only under GPUSTACK_REQUIRE_STANDARD: what it compiles each language as, such as "CXX=17".
  Strings standards{};
  Strings our_links{};            ///< Those of `links` that come through GpuStack's targets.
  bool has_source_flags = false;  ///< Single sources name architectures, in `flags`.

  /// "the target a", or "the targets a, b, c and 2 more".
  [[nodiscard]] std::string label() const {
    constexpr size_t kShown = 8;
    Strings shown(names.begin(), names.size() > kShown ? names.begin() + kShown : names.end());
    if (names.size() > kShown) shown.push_back(std::to_string(names.size() - kShown) + " more");
    return (names.size() == 1 ? "the target " : "the targets ") + join_words(shown, "and");
  }
};

/// The targets that have both the shared and the static CUDA runtime.
struct MixedRuntimes {
  Strings named;       ///< The project put both on the link line.
  Strings by_default;  ///< It put the shared one there, and CMake the static one.
  Strings in_process;  ///< They have the static one, and load a library with the shared one.
};

/// What a project has hard-coded, and the toolchain file has replaced.
struct ReplacedSetting {
  std::string what;
  std::string old_value;
  std::string new_value;
};

/// CUDA or a component, which a project has looked for and builds without.
struct Absence {
  std::string name;
  Strings options;  ///< The project's options for it that are off.
  std::string complaint;
};

/// An installed library that the project uses, as gpustack_install_dependency() recorded it.
struct BuiltWith {
  std::string name;  ///< Empty if the call comes from no such library.
  Version cuda;
  Strings architectures;                     ///< One list for each kind of target.
  std::optional<VersionRange> cuda_range{};  ///< What it requires in place of `cuda`.
};

}  // namespace gpustack
