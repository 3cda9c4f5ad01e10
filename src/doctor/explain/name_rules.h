#pragma once

#include <optional>

#include "doctor/explain/facts.h"

namespace gpustack {

/// The release that removed, added or changed the name of a compiler's error. It is confirmed if
/// the build's own release is known. No value if that release cannot be the cause.
std::optional<Finding> check_name(const FoundMessage& message, const Releases& releases);

}  // namespace gpustack
