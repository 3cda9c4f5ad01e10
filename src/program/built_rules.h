#pragma once

#include "program/built_facts.h"

namespace gpustack {

/// Whether the file's own GPU code serves the GPUs, the tree's list and its gpustack_check().
void check_built_code(const BuiltFile& file, const Promise& promise, Verdict& verdict);

/// Whether it will load, and with the stack that was chosen. The file may be run elsewhere, so only
/// what is wrong with the build itself is an error.
void check_built_loading(const BuiltFile& file, const Promise& promise, Verdict& verdict);

/// One verdict, from that for the file's own run path and that for the builder's LD_LIBRARY_PATH.
Verdict with_library_path(const Verdict& unaided, const Verdict& in_this_shell);

}  // namespace gpustack
