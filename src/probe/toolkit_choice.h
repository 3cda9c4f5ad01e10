#pragma once

#include <optional>

#include "base/record.h"
#include "model/finding.h"
#include "model/toolkit.h"

namespace gpustack {

/// Picks the toolkit in the order of docs/options.md, and checks that all who name one agree.
std::optional<Toolkit> choose_toolkit(const Record& request, Verdict& verdict);

}  // namespace gpustack
