#pragma once

#include <string>

#include "system/system.h"

namespace gpustack {

/// Makes `path` a resource file of CTest's for that many GPUs. False if it cannot be written.
bool write_resource_file(const System& system, const std::string& path, int gpus);

}  // namespace gpustack
