#pragma once

#include <string>

#include "model/settings.h"
#include "system/system.h"

// The layouts of cmake/libraries, followed as cmake/search follows them.
namespace gpustack {

/// The pattern may hold `*` and `[0-9]`.
bool fits_wildcards(std::string_view name, std::string_view pattern);

/// What exists below `folder` for each pattern in turn, highest numbers first. A `cuda_major` of 0
/// stands for any.
Strings match_layouts(const System& system, const std::string& folder, const Strings& patterns,
                      int cuda_major);

/// The version that a library's headers in `include` give.
Version observe_header_version(const System& system, const LibraryKind& kind,
                               const std::string& include);

/// The .dist-info directory of the wheel that holds `path`; empty if there is no single one.
std::string wheel_record_of(const System& system, const LibraryKind& kind, const std::string& path);

/// The library's main file in `folder`, or else a runtime's; empty if there is neither.
std::string library_file_in(const System& system, const LibraryKind& kind,
                            const std::string& folder);

}  // namespace gpustack
