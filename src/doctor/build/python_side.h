#pragma once

#include "doctor/build/facts.h"
#include "system/system.h"

// What a build needs to know of a Python or conda environment.
namespace gpustack {

/// The PyTorch that the active environment imports, if that is a build for CUDA.
std::optional<Torch> observe_torch(const System& system);

/// For the active environment.
Supply observe_supply(const System& system);

/// For the environment that holds that toolkit. No value if pip or conda did not install it.
std::optional<Supply> observe_supply_of(const System& system, const Toolkit& toolkit);

}  // namespace gpustack
