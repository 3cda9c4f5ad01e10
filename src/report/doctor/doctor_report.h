#pragma once

#include <string>

#include "model/doctor/examination.h"

namespace gpustack {

struct TextStyle {
  bool colour = false;
  std::string home;  ///< Left out of the text, which is meant for bug reports.
};

std::string examination_text(const Examination& examination, const TextStyle& style);
std::string advice_text(const Advice& advice, const TextStyle& style);

std::string examination_json(const Examination& examination);
std::string advice_json(const Advice& advice);

/// The CMake options that build for this machine from another; empty if nothing is known of it.
Strings target_options(const Machine& machine);

}  // namespace gpustack
