#pragma once

#include "model/policy.h"

namespace gpustack {

/// Gives each finding its final severity, and makes one finding of those with one cause. This is
/// the only place where a severity is rewritten, once for each run, just before printing.
void apply_policy(const Policy& policy, Verdict& verdict);

}  // namespace gpustack
