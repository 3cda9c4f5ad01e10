#pragma once

#include "doctor/cli/examination.h"
#include "doctor/explain/facts.h"
#include "system/system.h"

namespace gpustack {

/// Adds what a CMake build tree was configured with.
void observe_build_tree(const System& system, const std::string& path, Evidence& evidence);

/// The Python environment whose files the traceback names, if it is here; else empty.
std::string environment_named_by(const System& system, const Traceback& traceback);

/// Adds what was examined and found. Releases that the text or a build tree gave are kept.
void note_examination(const Examination& examination, Evidence& evidence);

/// Asks the loader for each library that the text says was not found, unless the examination has.
void seek_named_libraries(const System& system, const ScannedText& scanned,
                          Examination& examination);

/// Examines each file of an environment that the text says lacks a symbol, unless a finding
/// explains that. The text proves that the file is loaded, where its package's code may not.
void examine_blamed_files(const System& system, const ScannedText& scanned,
                          Examination& examination);

}  // namespace gpustack
