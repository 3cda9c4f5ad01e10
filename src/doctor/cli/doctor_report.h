#pragma once

#include <string>

#include "doctor/cli/examination.h"
#include "report/report_text.h"

namespace gpustack {

std::string examination_text(const Examination& examination, const TextStyle& style,
                             bool is_verbose = false);

std::string examination_json(const Examination& examination);

/// The CMake options that build for this machine from another; empty if nothing is known of it.
Strings target_options(const Machine& machine);

}  // namespace gpustack
