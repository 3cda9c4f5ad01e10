#pragma once

#include <cstdint>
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

/// 19.44 for the _MSC_VER 1944.
constexpr Version msvc_version(int number) { return {number / 100, number % 100}; }

enum class ToolkitFault : uint8_t {
  None,
  Absent,
  IsFile,
  Empty,
  NoHeaders,
  NoRuntime,
  NoCrtHeaders,
  NoVersion,
  Denied
};
enum class CompilerFault : uint8_t { None, CannotRun, NotNvcc };

struct Toolkit {
  std::string root;
  std::string origin;  ///< What led to it: "PATH".
  ToolkitFault fault = ToolkitFault::None;
  std::string denied;           ///< What may not be read, if that is the fault.
  std::string cpu;              ///< What its libraries must be built for.
  std::string compiler;         ///< nvcc or clang; empty if there is none.
  std::string faulty_compiler;  ///< An nvcc that is there, but of no use.
  CompilerFault compiler_fault = CompilerFault::None;
  bool compiler_is_clang = false;
  bool lacks_cccl = false;  ///< Its cuda_fp16.h includes a header that is not there.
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

  [[nodiscard]] bool is_usable() const { return fault == ToolkitFault::None; }
  [[nodiscard]] Version version() const {
    return compiler_version.known() ? compiler_version
                                    : Version(header_version.major, header_version.minor, 0);
  }
  [[nodiscard]] bool has_target(int sm) const { return has(targets, sm); }
  /// "CUDA 13.0".
  [[nodiscard]] std::string label() const { return "CUDA " + version().release().str(); }
};

/// Why a trial compile failed, as far as the names in the compiler's output tell.
enum class TrialFault : uint8_t {
  None,
  Unknown,
  HostCompiler,
  Glibc,
  Cccl,
  NvvmTooNew,
  Tool,
  Runtime,
  Flags
};

struct Trial {
  TrialFault fault = TrialFault::None;
  std::string error{};  ///< The compiler's first.
  std::string command{};
};

enum class CompilerKind : uint8_t { Unknown, Gnu, Clang, Msvc };

struct HostCompiler {
  std::string path;
  std::string origin;
  CompilerKind kind = CompilerKind::Unknown;
  Version version;
  Version glibc;
  int libstdcxx = 0;  ///< The GCC release of its C++ library's headers.
  bool uses_libcxx = false;

  /// As CMake calls it; empty if it did not answer.
  [[nodiscard]] std::string id() const {
    constexpr const char* kIds[] = {"", "GNU", "Clang", "MSVC"};
    return kIds[static_cast<size_t>(kind)];
  }
  /// "GNU 12.2.0".
  [[nodiscard]] std::string label() const {
    return kind == CompilerKind::Unknown ? path : id() + " " + version.str();
  }
};

}  // namespace gpustack
