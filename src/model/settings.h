#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/platform.h"
#include "base/text.h"
#include "base/version.h"
#include "model/kept.h"
#include "model/library_table.h"

// What a project or an environment says of the stack that it wants. Empty means unset.
namespace gpustack {

/// CMake's settings, as far as they bear on the search for a toolkit.
struct ToolkitSearch {
  Strings outer_roots;  ///< Those of the packages that the call comes from.
  Strings prefixes;     ///< CMAKE_PREFIX_PATH.
  Strings pythons;      ///< The prefix of an interpreter that FindPython found.
  Strings find_roots;   ///< Sysroots, under which the default directories are tried too.
  Strings ignored;
  bool use_environment = true;
  bool use_system = true;
};

/// What CMake keeps for good once CUDA is enabled in a build tree.
struct EnabledCuda {
  std::string compiler;
  std::string host;
  std::string root;
};

/// What an earlier call of this configure run chose.
struct FixedToolkit {
  std::string root;
  std::string compiler;
  std::string origin;
};

/// Its generator takes CUDA from -T cuda=, or else from the newest integration, and from nothing
/// else.
struct VisualStudio {
  bool is_used = false;
  std::string toolset;  ///< "12.4"; empty if no integration is installed.
  std::string custom_folder;
  int msvc = 0;            ///< MSVC_VERSION; 0 if the project has no C or C++.
  std::string instance{};  ///< Where Visual Studio is installed.
  std::string flags{};     ///< nvcc's.

  [[nodiscard]] bool has_cuda() const { return !toolset.empty() || !custom_folder.empty(); }
};

struct ToolkitSettings {
  ToolkitSearch search;
  Strings roots;         ///< CUDAToolkit_ROOT.
  std::string compiler;  ///< CMAKE_CUDA_COMPILER.
  std::string cudart;    ///< The file of an existing CUDA::cudart.
  EnabledCuda enabled;
  FixedToolkit fixed;
  VisualStudio visual_studio{};
  std::string findcuda_root{};  ///< CUDA_TOOLKIT_ROOT_DIR, which chooses nothing.
  KeptToolkit kept{};
  std::string framework{};  ///< A library, such as PyTorch's, whose CUDA the toolkit has to fit.
  std::string framework_title{};
  bool wants_compiler = false;  ///< A toolkit with nvcc comes before any without.
};

/// The project's compilers. The doctor has none, and so compiles nothing.
struct Compilers {
  std::string cxx;
  std::string c;
  std::string cuda_host;
  std::string sysroot;
  Strings cuda_flags;
  Strings link_flags;
  Strings implicit_link_dirs;
  std::string scratch;  ///< Where trial compiles may write.
  Strings exe_link_flags{};
  std::string cuda_standard{};  ///< One that the project has set, such as "11".

  /// The C++ compiler, or else the C compiler, with the flags that it links with.
  [[nodiscard]] Strings link_command() const {
    if (cxx.empty() && c.empty()) return {};
    Strings command{cxx.empty() ? c : cxx};
    if (!sysroot.empty()) command.push_back("--sysroot=" + sysroot);
    append(command, link_flags);
    return command;
  }
};

/// A header and a library that the search has put together.
struct Candidate {
  std::string include;
  std::string library;  ///< Empty if there is only a `problem`.
  std::string dll;
  Strings components;  ///< The files of the further libraries that come with it.
  Version version;     ///< The header's.
  std::string root;
  std::string origin;
  std::string problem;
  bool is_spare = false;       ///< Outside what the user named: only good for a suggestion.
  bool is_unverified = false;  ///< Its halves lie apart, and only the files can tell if they fit.
  std::string denied{};        ///< If that is the `problem`: what may not be read.
};

struct LibraryRequest {
  const LibraryKind* kind = nullptr;
  bool is_required = false;
  std::string named;  ///< The variables that say where it is.
  Strings tried;
  std::vector<Candidate> candidates;
  std::string requirement;
  /// The candidate, counted from 1, that an earlier call chose, and what this call asks of it.
  size_t fixed = 0;
  std::string later_requirement;
  bool wants_library = true;
  bool wants_headers = false;  ///< Even where there is no library.
  bool are_headers_required = false;
  std::string user;  ///< An installed library that was built with release `built_with`.
  Version built_with;
  std::optional<VersionRange> users_range{};  ///< What it requires in place of that.
  Strings later_roots{};  ///< This call's <X>_ROOT, if the call that chose had another.
  /// Where the build tree has a record: the candidates that may be taken, best first.
  std::optional<Strings> order{};
  size_t kept = 0;  ///< The candidate that it chose before; 0 if there is none, or it is gone.
  Installation before{};  ///< What that was then.
};

}  // namespace gpustack
