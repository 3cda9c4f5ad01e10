#pragma once

#include <string>

#include "doctor/advise/advice.h"
#include "report/report_text.h"

namespace gpustack {

std::string advice_text(const Advice& advice, const TextStyle& style);
std::string advice_json(const Advice& advice);

}  // namespace gpustack
