#pragma once

#include <string>

#include "doctor/advise/advice.h"
#include "model/installer.h"
#include "model/machine.h"

namespace gpustack {

/// The command that installs the newest build that runs on the machine; empty if none is known.
/// `framework` is its name as it is imported; a `cuda_major` of 0 means any.
Fix install_fitting_build(const std::string& framework, const Machine& machine,
                          const Installer& installer, int cuda_major = 0);

/// The builds that run on the machine. They are for that very `cuda` if any is, and else for its
/// major; an unknown one means any.
Advice advise_framework(const FrameworkRow& framework, const Machine& machine, const Version& cuda,
                        const Installer& installer);

}  // namespace gpustack
