#pragma once

#include <optional>

#include "base/record.h"
#include "model/library.h"
#include "model/toolkit.h"
#include "rules/policy.h"

namespace gpustack {

struct LibraryChoice {
  std::optional<Library> library;
  int candidate = 0;  ///< Its number in the request.
  Verdict verdict;
};

/// Takes the first of the request's candidates that is sound and fits the toolkit.
LibraryChoice choose_library(const Record& request, Component component, const Toolkit& toolkit,
                             const ConfigurePolicy& policy);

}  // namespace gpustack
