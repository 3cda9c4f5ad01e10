#pragma once

#include <string>
#include <vector>

#include "doctor/machine/facts.h"
#include "model/settings.h"
#include "program/workload.h"
#include "system/system.h"

namespace gpustack {

/// What a build with no options would be told by this environment.
ToolkitSettings observe_toolkit_settings(const System& system);

/// Adds the toolkits in the usual places that are not yet in the list.
void add_other_toolkits(const System& system, const ToolkitSearch& search,
                        std::vector<Toolkit>& toolkits);

SearchPlaces observe_search_places(const System& system, const std::vector<Toolkit>& toolkits,
                                   const std::vector<SearchPathEntry>& mistakes);

/// Each copy of each library in the usual places, starting with the one `chosen` for a build.
std::vector<Copy> observe_copies(const System& system, const SearchPlaces& places,
                                 const std::vector<Library>& chosen);

}  // namespace gpustack
