#pragma once

#include <string>

#include "probe/bundle.h"
#include "probe/survey.h"

// Answers are CMake code that only sets variables named _gpustack_answer_*.
namespace gpustack {

/// A CMake argument that means exactly `text`.
std::string cmake_quote(const std::string& text);

/// What the library search needs to know first.
std::string toolkit_answer(const std::optional<Toolkit>& toolkit);
std::string survey_answer(const Survey& survey);

std::string selection_answer(const Architectures& selected, const Verdict& verdict);
std::string bundle_answer(const Bundle& bundle);

}  // namespace gpustack
