#pragma once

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

}  // namespace gpustack
