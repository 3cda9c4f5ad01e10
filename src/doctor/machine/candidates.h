#pragma once

#include <string>

#include "model/settings.h"
#include "model/toolkit.h"
#include "system/system.h"

namespace gpustack {

/// The installations that a build would choose among, given only this environment. The order is
/// that of cmake/search/places.cmake, and each scenario of the search is run through both.
/// `toolkits` starts with the chosen one, and may be empty.
LibraryRequest observe_candidates(const System& system, const LibraryKind& kind,
                                  const std::vector<Toolkit>& toolkits);

/// The directories in the installations at or near `prefix` that may hold that library.
Strings library_folders_at(const System& system, const LibraryKind& kind, const std::string& prefix,
                           int cuda_major);

}  // namespace gpustack
