#pragma once

#include "program/facts.h"

// Where a program can run, whatever the machine that it is examined for.
namespace gpustack {

/// The capabilities, such as "8.6", that all of its own GPU code runs on. Empty if it has none.
Strings covered_capabilities(const Workload& workload);

/// Empty if its files do not tell.
std::string oldest_driver(const Workload& workload);

}  // namespace gpustack
