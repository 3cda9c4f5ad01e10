#pragma once

#include <vector>

#include "observe/doctor/import_plan.h"

namespace gpustack {

/// Reads what each framework of the table in those directories was built for.
std::vector<ImportPlan> plan_frameworks(const std::vector<Package>& packages,
                                        const Strings& folders);

}  // namespace gpustack
