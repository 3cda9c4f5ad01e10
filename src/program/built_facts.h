#pragma once

#include <optional>
#include <string>
#include <vector>

#include "program/facts.h"

// What gpustack_verify compares: the files of a build, and what its configure run said of them.
namespace gpustack {

struct ChosenLibrary {
  const LibraryKind* kind = nullptr;
  Version version;
  std::string real_path;
};

/// The stack that the report and the config header describe.
struct Promise {
  Version cuda;
  Architectures architectures;
  bool are_binding = true;  ///< Otherwise nobody asked for them, and a project may have its own.
  Machine machine;
  std::vector<ChosenLibrary> libraries;
  /// The capabilities of each list whose kernels the project picks at run time; empty for one that
  /// cannot be told.
  std::vector<std::vector<int>> optional_lists;
  Strings picked_code;  ///< The image_names() of each list of gpustack_target_sources().
};

/// A program or library that the build has linked.
struct BuiltFile {
  Workload workload;
  bool is_program = false;
  bool is_python_module = false;
  bool has_static_runtime = false;     ///< Looked for only where the shared one is loaded.
  std::vector<int> checked_gpus;       ///< Those that its gpustack_check() accepts.
  std::vector<Images> libraries_code;  ///< Of the project's own libraries that it loads.
};

}  // namespace gpustack
