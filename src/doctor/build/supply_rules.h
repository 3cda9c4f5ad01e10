#pragma once

#include "doctor/build/facts.h"

// The line that installs what a build lacks.
namespace gpustack {

/// The stems of the toolkit's libraries whose headers PyTorch's own include, by those headers.
const std::map<std::string, std::string>& torchs_headers();

/// Installs those parts of that CUDA release that are not there: the compiler, the runtime, and the
/// `libraries`, which are stems. Empty if all are there, or the installer has no such compiler.
Fix install_parts(const Supply& supply, const Version& cuda, const Strings& libraries);

/// Installs a toolkit that fits the machine and PyTorch, if there is one. Empty if none fits the
/// machine.
Fix install_toolkit(const Supply& supply, const Machine& machine,
                    const std::optional<Torch>& torch);

/// Installs a g++ that the toolkit takes. Empty unless conda can.
Fix install_host_compiler(const Supply& supply, const Toolkit& toolkit);

/// The value of TORCH_CUDA_ARCH_LIST. PyTorch stops at an entry that is not among the `known`.
std::string torch_list(const Architectures& list, const Strings& known);

}  // namespace gpustack
