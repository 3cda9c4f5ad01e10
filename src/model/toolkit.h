#pragma once

#include <string>
#include <vector>

#include "base/text.h"
#include "base/version.h"

namespace gpustack {

/// The host compilers that the toolkit's own crt/host_config.h lets through. 0: no limit found.
struct HostLimits {
  int max_gcc = 0;
  int max_clang = 0;
  int min_msvc = 0;
  int max_msvc = 0;
};

struct Toolkit {
  std::string root;
  std::string origin;    ///< What led to it: "PATH".
  std::string problem;   ///< Completes "the root ...". Empty if it is usable.
  std::string compiler;  ///< nvcc or clang; empty if there is none.
  std::string compiler_problem;
  bool compiler_is_clang = false;
  Strings include_dirs;
  std::string library_dir;
  bool nvcc_misses_libraries = false;  ///< Its own link line would not find the runtime.
  std::string shared_runtime;          ///< What to link: the shared library, or its import library.
  std::string static_runtime;
  std::string runtime_file;  ///< What is loaded: the real shared library, or the DLL.
  std::string runtime_name;  ///< The name that programs ask the loader for.
  Version compiler_version;
  Version header_version;
  Version runtime_version;
  std::vector<int> targets;  ///< What it compiles for, ascending.
  HostLimits host_limits;

  [[nodiscard]] Version version() const {
    return compiler_version.known() ? compiler_version
                                    : Version(header_version.major, header_version.minor, 0);
  }
  /// "CUDA 13.0".
  [[nodiscard]] std::string label() const { return "CUDA " + version().release().str(); }
};

struct HostCompiler {
  std::string path;
  std::string origin;
  std::string kind;  ///< "GNU", "Clang" or "MSVC"; empty if it did not answer.
  Version version;
  Version glibc;
  int libstdcxx = 0;  ///< The GCC release of its C++ library's headers.
  bool uses_libcxx = false;

  /// "GNU 12.2.0".
  [[nodiscard]] std::string label() const {
    return kind.empty() ? path : kind + " " + version.str();
  }
};

}  // namespace gpustack
