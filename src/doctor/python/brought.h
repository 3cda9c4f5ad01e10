#pragma once

#include <vector>

#include "doctor/python/import_plan.h"

namespace gpustack {

/// A package that is there because another requires it may be for a few GPUs or features alone.
/// Unless something is known to load it, its plan becomes that of a file that may never be loaded.
void doubt_brought_packages(const System& system, const std::vector<Package>& packages,
                            std::vector<ImportPlan>& plans);

}  // namespace gpustack
