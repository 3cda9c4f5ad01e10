#pragma once

#include <string>
#include <vector>

#include "observe/doctor/workload.h"

namespace gpustack {

/// The machine's toolkits, the one that a build would take first.
std::vector<Toolkit> observe_toolkits(const std::string& system_root);

Surroundings observe_surroundings(const std::vector<Toolkit>& toolkits,
                                  const std::vector<SearchPathEntry>& mistakes,
                                  const std::string& system_root);

/// Each cuDNN, NCCL and TensorRT in the usual places.
std::vector<Copy> observe_copies(const Surroundings& surroundings);

}  // namespace gpustack
