#pragma once

#include "doctor/build/facts.h"
#include "system/system.h"

namespace gpustack {

/// Adds the variables that hand CMake the toolchain file which was installed with the doctor at
/// `self`. Returns whether CMake will read it, and warns if not.
bool offer_toolchain_file(const System& system, const std::string& self,
                          const BuildCommand& command, Variables& variables, Verdict& verdict);

}  // namespace gpustack
