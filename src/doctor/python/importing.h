#pragma once

#include <map>
#include <vector>

#include "doctor/python/facts.h"
#include "doctor/python/import_plan.h"
#include "program/workload.h"

namespace gpustack {

/// An environment's Python, on paper.
struct Interpreter {
  const System& system;
  const SearchPlaces& places;
  const Environment& environment;
  const std::vector<ImportPlan>& plans;
  Binary program;
  Strings wheel_folders;
  Strings own_folders;  ///< Those, and conda's.
  mutable std::map<const Package*, ImportTrace>
      traces{};  ///< Each is read when it is first needed.
};

/// Imports the package after what it requires, and after `first` if that is not null.
Workload observe_import(const Interpreter& python, const ImportPlan& plan, const ImportPlan* first);

}  // namespace gpustack
