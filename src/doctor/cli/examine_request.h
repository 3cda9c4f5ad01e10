#pragma once

#include "doctor/cli/examine.h"
#include "doctor/cli/place.h"
#include "model/policy.h"

namespace gpustack {

/// What a command line asks, once it has been checked.
struct ExamineRequest {
  Place place;
  std::optional<Machine> target;
  DriverAccess access;
  Policy policy;
  Verdict options;
};

/// Examines the place, lets `go_further` add to that, applies the policy and tries the fixes.
Examination examine_request(
    const System& host, const ExamineRequest& request, bool is_isolated,
    const std::function<void(const System&, Examination&)>& go_further = {});

}  // namespace gpustack
