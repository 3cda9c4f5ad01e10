#pragma once

#include <functional>

#include "probe/answer.h"

// What a build tree keeps of the probe's work, for as long as nothing that was looked at changes.
// Reading the libraries again would take longer than all the rest of a reconfigure.
namespace gpustack {

/// The driver is asked once in a `run`. A fault may pass, so only a settled answer outlives it.
Record cached_driver_answer(const System& system, const std::string& self, const Request& request,
                            const std::string& run);

/// The answer in the file `path`, if it was made for `question` and still holds; else a new one.
Answer cached_answer(const System& system, const std::string& self, const std::string& path,
                     const std::string& question, const std::function<Answer()>& make);

}  // namespace gpustack
