#pragma once

#include <string>

#include "model/doctor/examination.h"

namespace gpustack {

/// The folder of the environment that a path stands for; empty if it stands for none.
std::string environment_at(const std::string& path);

Machine ask_local_machine(const std::string& self, const std::string& system_root);

/// Examines `paths`, or with none this machine. `target` is what the user declared, if anything.
Examination examine(const Strings& paths, const std::optional<Machine>& target,
                    const std::string& self, const std::string& system_root);

}  // namespace gpustack
