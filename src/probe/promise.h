#pragma once

#include "base/record.h"
#include "probe/request.h"
#include "program/built_facts.h"

// What a survey leaves for gpustack_verify. A build runs in another shell than its configure run,
// so a second survey could choose or report something else.
namespace gpustack {

/// The line of a survey's `not_checked` that verifying takes away.
constexpr const char* kNotYetBuilt =
    "the programs and libraries of the build: gpustack_verify judges them once they are linked";

Record save_promise(const Request& request, const Report& report);
Promise read_promise(const Record& record);

}  // namespace gpustack
