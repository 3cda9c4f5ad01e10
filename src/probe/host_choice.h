#pragma once

#include <optional>

#include "base/record.h"
#include "model/finding.h"
#include "model/toolkit.h"

namespace gpustack {

struct HostChoice {
  std::optional<HostCompiler> compiler;
  bool is_ours = false;  ///< Nobody named it, so gpustack_enable_cuda() has to.
};

/// Checks the host compiler that was named, or picks the first that nvcc accepts.
HostChoice choose_host_compiler(const Record& request, const Toolkit& toolkit, Verdict& verdict);

}  // namespace gpustack
