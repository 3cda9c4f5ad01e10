#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/record.h"
#include "model/build.h"
#include "model/finding.h"
#include "model/library.h"
#include "model/settings.h"
#include "rules/architecture_choice.h"
#include "system/system.h"

namespace gpustack {

/// The options of docs/options.md, as the user wrote them.
struct Options {
  ArchitectureOptions architectures;
  std::string target_gpus;
  std::string target_driver;
  std::string driver_timeout;
  std::string require_cuda;
  std::string require_capability;
  std::string require_compiler;
  std::string require_standard;
  std::string allow;
  bool strict = false;
  bool detect = false;
  // Variables whose names begin as those of the options do.
  Strings cached_names;
  Strings other_names;
};

/// One question of the CMake package.
struct Request {
  std::string version;  ///< Of the package that asks.
  bool toolkit_only = false;
  bool enabling_cuda = false;
  std::string trial_architecture;     ///< Set once CMake has failed to compile or link CUDA for it.
  bool has_cmakes_link_line = false;  ///< CUDA was enabled without gpustack_enable_cuda().
  std::optional<std::string> selection;  ///< The entries of gpustack_select_architectures().
  std::optional<std::string> range;      ///< A REQUIRE of gpustack_install_dependency().
  Strings range_of;  ///< Its library, the release that was built with, and 1 if that is linked.
  bool wants_bundle = false;  ///< For the one group of targets.
  /// The targets of one program, whose code gpustack_check() is to know.
  std::optional<std::vector<TargetGroup>> code;
  std::vector<TargetGroup> targets;
  MixedRuntimes mixed_runtimes;
  std::string shipping_command;
  bool ships_local_code = false;  ///< The tree's architectures are this machine's GPUs'.
  BuiltWith built_with;
  Platform platform;
  ToolkitSettings toolkit;
  Compilers compilers;
  Options options;
  ArchitectureBasis basis;
  std::vector<LibraryRequest> libraries;
  Strings unknown_required;
  Strings unknown_optional;
  Strings final_architectures;  ///< What CMAKE_CUDA_ARCHITECTURES ended as, where it changed.

  /// Whether it is left to this machine's driver to say what the GPUs are.
  [[nodiscard]] bool consults_driver() const;
};

/// Reads what cmake/detail/request.cmake wrote.
Request parse_request(const System& system, const Record& record);

}  // namespace gpustack
