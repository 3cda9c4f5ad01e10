#pragma once

#include <string>
#include <vector>

#include "model/settings.h"
#include "observe/doctor/workload.h"

namespace gpustack {

/// What a build with no options would be told by this environment.
ToolkitSettings observe_toolkit_settings(const std::string& system_root);

/// Adds the toolkits in the usual places that are not yet in the list.
void add_other_toolkits(const ToolkitSearch& search, std::vector<Toolkit>& toolkits);

Surroundings observe_surroundings(const std::vector<Toolkit>& toolkits,
                                  const std::vector<SearchPathEntry>& mistakes,
                                  const std::string& system_root);

/// Each copy of each library in the usual places, starting with the one `chosen` for a build.
std::vector<Copy> observe_copies(const Surroundings& surroundings,
                                 const std::vector<Library>& chosen);

}  // namespace gpustack
