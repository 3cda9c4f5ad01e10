#pragma once

#include "doctor/cli/examine_request.h"
#include "doctor/explain/scanner.h"
#include "report/report_text.h"

namespace gpustack {

/// The examination, with only the findings that explain what was read.
Examination explain_text(const System& host, ExamineRequest request, const ScannedText& scanned);

std::string explanation_text(const Examination& examination, const TextStyle& style);

/// Runs the command, and returns as it did; with 1 in place of 0 if any output was lost.
int run_and_explain(const System& host, const ExamineRequest& request, const Arguments& arguments,
                    const TextStyle& style);

}  // namespace gpustack
