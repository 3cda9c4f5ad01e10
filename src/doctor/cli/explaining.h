#pragma once

#include "doctor/cli/inquiry.h"
#include "doctor/cli/text_style.h"
#include "doctor/explain/scanner.h"

namespace gpustack {

/// The examination, with only the findings that explain what was read.
Examination explain_reading(const System& host, Inquiry inquiry, const Reading& reading);

std::string explanation_text(const Examination& examination, const TextStyle& style);

/// Runs the command, and returns as it did; with 1 in place of 0 if any output was lost.
int run_and_explain(const System& host, const Inquiry& inquiry, const Arguments& arguments,
                    const TextStyle& style);

}  // namespace gpustack
