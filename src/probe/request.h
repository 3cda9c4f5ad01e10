#pragma once

#include <string>
#include <vector>

#include "base/record.h"
#include "model/build.h"
#include "model/finding.h"
#include "model/library.h"
#include "model/settings.h"
#include "rules/architecture_choice.h"
#include "share/prefix.h"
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

/// A REQUIRE of gpustack_install_dependency().
struct UsersRange {
  std::string text;
  std::string library;
  Version built;
  bool is_linked = false;
};

/// One question of the CMake package.
struct Request {
  Strings unknown_keys;
  std::string home;  ///< GpuStack's directory in the build tree.
  bool enabling_cuda = false;
  std::string trial_architecture;     ///< Set once CMake has failed to compile or link CUDA for it.
  bool has_cmakes_link_line = false;  ///< CUDA was enabled without gpustack_enable_cuda().
  std::string selection;              ///< The entries of gpustack_select_architectures().
  std::string selecting_command;
  std::string selecting_target;  ///< Its own architectures, if they stand in for the tree's.
  UsersRange range;
  std::vector<SharedLibrary> shared_libraries;
  NvccRules shared_rules;       ///< Without the list, which is the fixed one.
  int torch_standard = 0;       ///< The C++ standard that PyTorch needs, if it is in the build,
  int newest_cxx_standard = 0;  ///< and the newest that CMake knows for the C++ compiler.
  TargetGroup bundle;
  TargetGroup to_fit;       ///< A target of a project that is built with the toolchain file.
  bool has_others = false;  ///< As for fit_target().
  std::vector<ReplacedSetting> replaced;
  std::vector<Absence> absences;
  std::vector<TargetGroup> code;  ///< The targets of one program that calls gpustack_check().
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

/// Reads what cmake/package/request.cmake wrote.
Request parse_request(const System& system, const Record& record);

}  // namespace gpustack
