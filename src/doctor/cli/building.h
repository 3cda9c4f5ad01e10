#pragma once

#include "doctor/cli/examine_request.h"
#include "report/report_text.h"

namespace gpustack {

/// Checks that this machine can build, and then runs the command with the variables that lead it to
/// the stack. Returns as `run` does, or with 1 if the command was not started.
int check_and_build(const System& host, ExamineRequest request, const Arguments& arguments,
                    const TextStyle& style);

}  // namespace gpustack
