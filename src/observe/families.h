#pragma once

#include <vector>

#include "binary/loader.h"
#include "model/library.h"

namespace gpustack {

/// The libraries from object `first` on that ship with another loaded one, and are of another release.
std::vector<MixedFamily> mixed_families(const Loader& loader, size_t first);

}  // namespace gpustack
