#pragma once

#include "program/workload.h"
#include "doctor/python/facts.h"

namespace gpustack {

Compiling observe_compiling(const System& system, const Environment& environment,
                            const SearchPlaces& places);

}  // namespace gpustack
