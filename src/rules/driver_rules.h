#pragma once

#include <string>

#include "model/finding.h"
#include "model/machine.h"

namespace gpustack {

/// The machine described by a list of GPUs and a driver version; either may be empty.
Machine declared_machine(const std::string& gpus, const std::string& gpus_option,
                         const std::string& driver, const std::string& driver_option, bool windows,
                         Verdict& verdict);

/// Whether the local driver started, and if not the usual cause.
void check_driver_health(const Machine& machine, Verdict& verdict);

/// What that says of an error code on such a machine, where nothing else is known of the driver.
Finding driver_error(int code, Machine machine);
/// The errors at its start for which that has a cause, other than a stub and no GPU.
std::vector<int> known_driver_errors();

/// Whether the driver can run what that CUDA release built. An unknown one is taken to.
bool driver_runs(const Machine& machine, const Version& cuda);

/// Reports a driver that is too old for `cuda`, which `subject` uses. False if it is.
bool check_driver_age(const Machine& machine, const Version& cuda, const std::string& subject,
                      Verdict& verdict);

/// The newest toolkit whose programs the driver runs; unknown if there is none.
Version newest_toolkit_for_driver(const Machine& machine);

/// Subject::LocalGpu for this machine, and Subject::Build for a declared one.
Subject subject_of(const Machine& machine);

}  // namespace gpustack
