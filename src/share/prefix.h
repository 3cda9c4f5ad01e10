#pragma once

#include "model/library_table.h"
#include "share/nvcc_command.h"
#include "system/system.h"

// The chosen stack as one directory of links, which looks like a classic /usr/local/cuda with the
// chosen libraries copied in. Other people's finders and build systems understand that.
namespace gpustack {

/// cmake/search/paths.cmake knows it too, so that our own search passes over a prefix.
constexpr const char* kPrefixName = "/gpustack-prefix-";

struct SharedLibrary {
  const LibraryKind* kind = nullptr;
  std::string include;
  std::string file;  ///< Empty if only its headers were found.
};

struct SharedStack {
  Toolkit toolkit;
  std::vector<SharedLibrary> libraries;
  NvccRules rules;
  std::string program;  ///< The probe or the doctor, which applies those rules.
  /// Its nvcc also finds the libraries' headers and adds the run paths, as no toolchain file will.
  bool serves_makefiles = false;
};

struct Prefix {
  std::string path;          ///< Empty if none can be made, as on Windows.
  std::string toolkit_root;  ///< What others are to take for the toolkit.
  Strings run_paths;         ///< The real directories behind its lib, in the order to search them.
};

/// The directories whose headers a prefix takes from the toolkit.
Strings include_folders_of(const System& system, const Toolkit& toolkit);

/// In words that both nvcc and g++ take. None if a path would need quotes, which both would lose.
Strings run_path_flags(const Strings& folders);

/// Makes it in the user's cache directory, or else in `fallback`. Its name is a hash of its
/// content, and whatever is missing in it is made again, so any number of processes may share it.
Prefix provide_prefix(const System& system, const SharedStack& stack, const std::string& fallback);

}  // namespace gpustack
