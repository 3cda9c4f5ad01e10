#pragma once

#include <functional>

#include "doctor/cli/examine_request.h"
#include "doctor/explain/facts.h"
#include "report/report_text.h"

namespace gpustack {

/// Examines what failed, and gives its findings in the order in which they explain what was read.
Examination explain_text(const System& host, ExamineRequest request, const ScannedText& scanned,
                         Origin origin = Origin::Unknown);

std::string explanation_text(const Examination& examination, const TextStyle& style);

/// Does nothing if `path` is empty. False if it failed, which it has then said.
bool write_report(const std::string& path, const Examination& examination);

/// Runs the command with these further variables, and returns how it ended; with 1 in place of 0 if
/// any output was lost. `amend` may correct the explanation of a failure.
ProcessResult run_and_explain(const System& host, const ExamineRequest& request,
                              const Arguments& arguments, const TextStyle& style,
                              const Variables& variables,
                              const std::function<void(Verdict&)>& amend);

}  // namespace gpustack
