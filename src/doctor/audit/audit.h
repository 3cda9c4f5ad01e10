#pragma once

#include <string>

#include "doctor/audit/facts.h"
#include "program/workload.h"
#include "system/system.h"

namespace gpustack {

/// Whether the directory is a wheel, unpacked.
bool is_unpacked_wheel(const System& system, const std::string& folder);

/// As on a machine that has only the driver, the operating system and what lies in `own_root`.
SearchPlaces isolated(SearchPlaces places, const std::string& own_root);

/// Every program and library in an installation or an unpacked wheel.
Audit observe_audit(const System& system, const std::string& folder, SearchPlaces places);

}  // namespace gpustack
