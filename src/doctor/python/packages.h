#pragma once

#include <functional>
#include <string>

#include "doctor/python/facts.h"
#include "system/system.h"

namespace gpustack {

/// Fills in the packages in those directories, and the files that they both claim.
void observe_packages(const System& system, const Strings& folders, Environment& environment);

/// The Python files below that directory, the nearest first.
Strings python_files_below(const System& system, const std::string& folder);

/// Whether the text of one of the package's Python files passes.
bool has_code_that(const System& system, const Package& package,
                   const std::function<bool(const std::string&)>& test);

/// Whether the package's Python code loads shared libraries itself, as with ctypes.
bool loads_libraries_itself(const System& system, const Package& package);

}  // namespace gpustack
