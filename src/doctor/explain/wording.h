#pragma once

#include "doctor/explain/facts.h"

namespace gpustack {

/// A text of messages.txt, with the message's values and what follows from them in its braces.
/// In a command, a value is quoted.
std::string filled_in(const std::string& text, const Values& values, const ScannedText& scanned,
                      const Evidence& evidence, bool is_command);

/// It holds no pip line, since one that fits no known environment could break it.
std::string advised_build(const std::string& framework, const Machine& machine);

/// The capability in "compute_86", "sm_90a" or "8.9+PTX"; 0 if there is none.
int architecture_in(const Values& values);

}  // namespace gpustack
