#pragma once

#include "doctor/cli/examination.h"
#include "doctor/explain/facts.h"
#include "system/system.h"

namespace gpustack {

/// Adds what a CMake build tree was configured with.
void observe_build_tree(const System& system, const std::string& path, Evidence& evidence);

/// Adds the releases that a build would take, where the text and the build tree have given none.
void note_releases(const Examination& examination, Evidence& evidence);

/// Asks the loader for each library that the text says was not found, unless the examination has.
void seek_named_libraries(const System& system, const ScannedText& scanned,
                          Examination& examination);

}  // namespace gpustack
