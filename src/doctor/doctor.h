#pragma once

#include <string>

#include "base/text.h"

namespace gpustack {

/// The whole program. The system's folders are looked for under `system_root`, normally "".
int run_doctor(const Strings& command_line, const std::string& system_root);

}  // namespace gpustack
