#pragma once

#include <optional>

#include "system/system.h"

namespace gpustack {

/// What the probe's program does for CTest; cmake/package/ctest_run.cmake is its caller.
///   --find-gpus SECONDS                           prints the run's GPUs
///   --plan-test GPUS N PERCENT CAPABILITY [LIST]  prints a test's properties, as CMake code
///   --write-resources FILE N                      writes CTest's file for N GPUs, or ends with 1
///   --launch KEY COMMAND...                       starts a test, by the plan that has this key
///   --launch-under KEY WORDS COMMAND...           the same, with WORDS, parted by |, before it
/// With no GPUS, --plan-test ends with 2 if CAPABILITY is none, and with 3 if no known GPU has it.
/// No value if the arguments ask for none of these.
std::optional<int> run_launcher(const System& system, const Strings& arguments);

}  // namespace gpustack
