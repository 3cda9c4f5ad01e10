#pragma once

#include <optional>

#include "model/architecture.h"
#include "model/toolkit.h"

namespace gpustack {

/// The architectures that GpuStack chose, as they bear on a project that has its own.
struct SharedArchitectures {
  Architectures list;
  /// The user named them, or their GPUs are known. Otherwise a project's list stands if it can be
  /// built.
  bool are_binding = false;
};

/// What to compile for in place of a project's `entries`; no value if those can stay.
std::optional<Architectures> fit_architectures(const Strings& entries,
                                               const SharedArchitectures& shared,
                                               const Toolkit& toolkit);

/// nvcc's -gencode flags.
Strings gencode_flags(const Architectures& list);
/// As TORCH_CUDA_ARCH_LIST has them: 8.0, 9.0a, 12.0+PTX.
Strings torch_spelling(const Architectures& list);

}  // namespace gpustack
