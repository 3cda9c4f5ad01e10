#pragma once

#include <string>

#include "model/doctor/advice.h"
#include "report/doctor/text_style.h"

namespace gpustack {

std::string advice_text(const Advice& advice, const TextStyle& style);
std::string advice_json(const Advice& advice);

}  // namespace gpustack
