#pragma once

#include "doctor/python/facts.h"
#include "program/workload.h"

namespace gpustack {

Compiling observe_compiling(const System& system, const Environment& environment,
                            const SearchPlaces& places);

}  // namespace gpustack
