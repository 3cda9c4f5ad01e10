#pragma once

#include "base/record.h"
#include "model/report.h"
#include "report/json.h"

// The format is in docs/report.md. Fields may be added, but never removed or changed.
namespace gpustack {

constexpr int kReportSchema = 1;

Json toolkit_json(const Toolkit& toolkit);
Json gpus_json(const Gpus& gpus);
Json images_json(const Images& images);
void add_verdict(const Verdict& verdict, Json& object);
Json report_json(const Report& report);

/// The report in pieces, and its text once a later run has added `more`.
Record save_report(const Report& report);
std::string extended_report(const Record& saved, const Verdict& more);

}  // namespace gpustack
