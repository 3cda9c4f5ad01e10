#pragma once

#include <optional>
#include <string>

#include "model/doctor/examination.h"

namespace gpustack {

/// How the doctor reaches this machine.
struct Access {
  std::string self;  ///< This program, which asks the driver from a child.
  std::string system_root;
  int driver_seconds = 0;
};

Machine ask_local_machine(const Access& access);

/// With no `paths`, this machine. With no `target`, they are judged for its driver and GPUs, unless
/// they are meant for another: an installation, a wheel, or anything that is `isolated`.
Examination examine(const Strings& paths, const std::optional<Machine>& target, bool is_isolated,
                    const Access& access);

}  // namespace gpustack
