#pragma once

#include "doctor/build/stack.h"
#include "share/prefix.h"

namespace gpustack {

/// The variables that lead the command to the stack. `system` is as the command sees it, and
/// `is_steered` says that CMake will read GpuStack's toolchain file.
Variables build_variables(const System& system, const BuildCommand& command,
                          const BuildStack& stack, const Prefix& prefix, bool is_steered);

/// Corrects the guesses at a failure that lack nvcc or a header, where the command was given them.
void blame_the_projects_paths(const System& system, const Prefix& prefix, Verdict& verdict);

/// What the prefix of links is made of. `self` is this program.
SharedStack shared_stack(const System& system, const BuildStack& stack, const std::string& self);

}  // namespace gpustack
