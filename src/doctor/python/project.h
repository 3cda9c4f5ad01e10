#pragma once

#include <string>

#include "model/installer.h"
#include "system/system.h"

namespace gpustack {

/// The environments that a project keeps in its directory: its .venv or pixi's. A member of a
/// workspace has the workspace's.
Strings environments_of_project(const System& system, const std::string& folder);

/// Those of the project that this directory lies in.
Strings environments_of_project_around(const System& system, const std::string& here);

/// The command that makes the environment of a locked project; empty if `folder` is none.
std::string first_sync_of(const System& system, const std::string& folder);

/// The uv or pixi project whose sync decides what the environment holds, if there is one.
Project observe_project(const System& system, const std::string& prefix);

}  // namespace gpustack
