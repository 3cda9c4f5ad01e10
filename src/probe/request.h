#pragma once

#include <string>

#include "base/record.h"
#include "observe/toolkit.h"

// A request is the Record that cmake/detail/request.cmake writes.
namespace gpustack {

Platform platform_of(const Record& request);

/// The project's C++ compiler, or else its C compiler, with the flags that it links with.
Strings project_link_command(const Record& request);

}  // namespace gpustack
