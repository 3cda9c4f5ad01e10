#pragma once

#include <string>

#include "system/system.h"

namespace gpustack {

/// The work of the target gpustack_verify, for the files that `request` + `suffix` lists. Returns
/// the exit status.
int run_verify(const System& system, const std::string& request, const std::string& suffix);

}  // namespace gpustack
