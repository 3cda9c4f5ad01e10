#pragma once

#include <string>

#include "base/record.h"
#include "model/machine.h"

namespace gpustack {

/// A program that is started with this argument must call answer_driver_query().
constexpr const char* kDriverQueryFlag = "--query-driver";

/// The child's side: loads the driver and prints what it says. Creates no context.
int answer_driver_query();

/// Asks the driver through a child process of `self`, since drivers crash and hang.
Record query_driver(const std::string& self, const std::string& system_root, int seconds);

/// This machine, given the driver's answer.
Machine observe_machine(const Record& answer, const std::string& system_root);

/// Changes when the machine restarts, or the kernel's driver or its set of devices changes.
std::string device_fingerprint();

}  // namespace gpustack
