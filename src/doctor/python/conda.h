#pragma once

#include "doctor/python/facts.h"
#include "program/workload.h"
#include "system/system.h"

namespace gpustack {

/// Reads conda's records, and adds a workload for the programs of each package that uses the GPU.
void observe_conda(const System& system, const SearchPlaces& places, Environment& environment);

}  // namespace gpustack
