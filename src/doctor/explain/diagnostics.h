#pragma once

#include <string_view>

#include "doctor/explain/grammar.h"

// Takes the names out of a compiler's or a linker's error. Both functions set the value "whole",
// which is the name with its type or namespace, and "kind", by which messages.txt picks a case.
namespace gpustack {

/// For a wording that says which name is unknown: `values` has it as "name" or "symbol", and its
/// owner as "space". The kind is "declared" if data/names has it, "nvidias" if it only looks so,
/// "foreign" for a member of something else, and else "unknown".
void sort_unknown_name(Values& values, std::string_view around);

/// For any other error, in any wording. `text` starts on its line, after its place. The
/// kind is "removed", "changed" for a call whose parameters were changed, "call" for another
/// of NVIDIA's functions, or "namespace". Empty if it names nothing of NVIDIA's.
Values names_in_error(std::string_view text);

}  // namespace gpustack
