#pragma once

#include <optional>

#include "model/finding.h"
#include "model/settings.h"
#include "model/toolkit.h"

namespace gpustack {

struct HostChoice {
  std::optional<HostCompiler> compiler;
  bool is_ours = false;  ///< Nobody named it, so gpustack_enable_cuda() has to.
};

/// Checks the host compiler that was named, or picks the first that nvcc accepts.
HostChoice choose_host_compiler(const Toolkit& toolkit, const Compilers& compilers,
                                const EnabledCuda& enabled, const Platform& platform,
                                Verdict& verdict);

}  // namespace gpustack
