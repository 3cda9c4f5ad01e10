#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace gpustack {

/// The paths that the content of glibc's ld.so.cache gives for `name`, in its order. Those for
/// another `cpu` are left out, unless that is empty.
Strings look_up_in_loader_cache(std::string_view cache, std::string_view name,
                                const std::string& cpu);

/// The paths of every library in the cache whose name starts with `prefix`.
Strings list_loader_cache(std::string_view cache, std::string_view prefix);

}  // namespace gpustack
