#pragma once

#include "doctor/build/facts.h"
#include "system/system.h"

namespace gpustack {

bool is_build_tree(const System& system, const std::string& path);

BuildCommand observe_command(const System& system, const Strings& words);

/// The system as the command sees it: with its environment active and its settings as variables.
/// What an outer `build` has pointed at its prefix of links is not the user's, and is left out.
System as_seen_by(const System& system, const BuildCommand& command);

}  // namespace gpustack
