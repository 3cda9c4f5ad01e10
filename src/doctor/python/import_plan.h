#pragma once

#include <map>
#include <string>
#include <vector>

#include "doctor/python/facts.h"
#include "doctor/python/import_trace.h"
#include "system/system.h"

namespace gpustack {

/// What importing a package loads. Paths are absolute.
struct ImportPlan {
  const Package* package = nullptr;
  std::string site;
  Workload workload;  ///< With all that is known before anything is loaded.
  Strings files;      ///< In order. Each is known to be loaded.
  Strings one_of;     ///< It loads the first of these for which the machine has the libraries.
  Strings later;      ///< Only some uses load these.
  Strings opens;      ///< The names of NVIDIA's libraries that its main file holds, to open them.
  std::map<std::string, Certainty> modules;  ///< The top-level modules that its code imports.
  bool can_be_imported = true;               ///< Otherwise it holds libraries alone.
};

/// A plan for each package that has to do with CUDA, the frameworks of the table first.
/// With `only`, that file is all that its package loads.
std::vector<ImportPlan> plan_imports(const System& system, const Environment& environment,
                                     const std::string& only);

}  // namespace gpustack
