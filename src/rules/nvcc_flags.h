#pragma once

#include <string>

#include "base/text.h"

namespace gpustack {

struct FlagArchitectures {
  Strings entries;          ///< Such as sm_80, compute_80 and native.
  bool has_hidden = false;  ///< A generator expression may add more.
};

/// Whether that value of CUDA_ARCHITECTURES leaves them to the flags.
bool is_off(const std::string& value);

/// The words of those flags that hold for every CUDA file.
Strings words_of_flags(const std::string& flags);

/// What nvcc's -gencode, -arch and -code, or clang's like, ask for.
FlagArchitectures architectures_in_flags(const std::string& flags);

}  // namespace gpustack
