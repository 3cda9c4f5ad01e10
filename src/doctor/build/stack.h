#pragma once

#include "doctor/build/facts.h"
#include "model/policy.h"
#include "system/system.h"

namespace gpustack {

struct BuildRequest {
  BuildCommand command;
  Machine machine;
  Policy policy;
  std::string scratch;  ///< Where trial compiles may write.
};

/// Chooses as a configure run would, and tries the compiler. The policy is applied, so an error
/// means that the command should not start. `system` is as the command sees it.
BuildStack choose_build_stack(const System& system, const BuildRequest& request);

}  // namespace gpustack
