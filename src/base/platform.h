#pragma once

#include <string>

#include "base/text.h"

namespace gpustack {

/// A kind of system: the one that is examined, or that a result is built for.
struct Platform {
  std::string cpu;
  bool windows = false;
  bool cross = false;
  bool has_own_host = false;  ///< The generator picks nvcc's host compiler.
};

/// The name of Debian's library directory for that CPU: "x86_64-linux-gnu".
inline std::string triplet_of(const std::string& cpu) {
  return (cpu == "ppc64le" ? "powerpc64le" : cpu) + "-linux-gnu";
}

/// Where a toolkit or a wheel at `root` keeps its DLLs for that CPU, the wheels' own place first.
inline Strings dll_folders_of(const std::string& root, const std::string& cpu) {
  if (cpu == "aarch64") return {root + "/bin/arm64", root + "/bin"};
  return {root + "/bin/x86_64", root + "/bin/x64", root + "/bin"};
}

}  // namespace gpustack
