#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/architecture.h"
#include "model/finding.h"
#include "model/library.h"
#include "model/machine.h"
#include "model/toolkit.h"

namespace gpustack {

struct ArchitectureChoice {
  Architectures list;
  bool is_off = false;          ///< The project sets its own flags.
  bool is_native = false;       ///< The user asked for this machine's GPUs.
  bool looked_at_gpus = false;  ///< Other GPUs in this machine could have given another list.
  bool is_local = false;        ///< It is for this machine's GPUs, and may run on no other.
  bool is_kept = false;         ///< A new build tree would get another list.
  std::string asked;            ///< The text that decided, and its source.
  std::string why;

  [[nodiscard]] bool made() const { return is_off || !list.empty(); }
  [[nodiscard]] std::string str() const { return is_off ? "OFF" : to_cmake(list); }
};

/// All that one run found and concluded.
struct Report {
  std::optional<Toolkit> toolkit;
  std::optional<HostCompiler> host_compiler;
  std::vector<Library> libraries;
  Machine machine;
  ArchitectureChoice architectures;
  Verdict verdict;

  /// Null if none of that kind was taken.
  [[nodiscard]] const Library* library_of(const LibraryKind& kind) const {
    return first_with(libraries, &Library::kind, &kind);
  }
};

}  // namespace gpustack
