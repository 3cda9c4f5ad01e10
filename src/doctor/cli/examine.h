#pragma once

#include <functional>
#include <optional>
#include <string>

#include "doctor/cli/examination.h"
#include "system/system.h"

namespace gpustack {

/// How the doctor reaches this machine.
struct DriverAccess {
  std::string self;  ///< This program, which asks the driver from a child.
  int driver_seconds = 0;
};

Machine ask_local_machine(const System& system, const DriverAccess& access);

/// With no `paths`, the system itself. `local_machine` stands in for `target`, unless the paths are
/// meant for another machine: an installation, a wheel, or anything that is isolated.
Examination examine(const System& system, const Strings& paths,
                    const std::optional<Machine>& target, bool is_isolated,
                    const std::function<Machine()>& local_machine);

}  // namespace gpustack
