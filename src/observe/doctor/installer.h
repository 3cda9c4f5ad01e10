#pragma once

#include <string>

#include "model/doctor/installer.h"

namespace gpustack {

/// `path` is an environment, or its site-packages.
Installer observe_installer(const std::string& path);

}  // namespace gpustack
