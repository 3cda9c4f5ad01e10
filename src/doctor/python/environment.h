#pragma once

#include <string>

#include "doctor/python/facts.h"
#include "program/workload.h"
#include "system/system.h"

namespace gpustack {

/// The folders in which an environment keeps NVIDIA's libraries.
Strings environment_library_folders(const System& system, const std::string& prefix);

bool is_environment(const System& system, const std::string& prefix);

/// Reads a Python or conda environment from its files. Nothing is imported. `prefix` may be its
/// interpreter too. `only` is one of its files, or empty for all.
Environment observe_environment(const System& system, const std::string& prefix,
                                const SearchPlaces& places, const std::string& only);

}  // namespace gpustack
