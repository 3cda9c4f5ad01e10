#pragma once

#include <string>

#include "probe/survey.h"

// Answers are CMake code that only sets variables named _gpustack_answer_*.
namespace gpustack {

/// A CMake argument that means exactly `text`.
std::string cmake_quote(const std::string& text);

/// What the library search needs to know first.
std::string toolkit_answer(const std::optional<Toolkit>& toolkit);
std::string survey_answer(const Survey& survey);

}  // namespace gpustack
