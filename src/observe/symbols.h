#pragma once

#include <vector>

#include "model/library.h"
#include "observe/loader.h"

namespace gpustack {

/// What the objects are loaded into.
enum class Host : uint8_t {
  Program,  ///< Object 0 is all there is, and functions are bound when they are first called.
  Python,   ///< It supplies its own symbols, and binds everything as it imports.
  Unknown,  ///< A library was named alone: some program may supply what it lacks.
};

/// The symbols and symbol versions that the objects from `first` to before `end` need, and no
/// loaded file has. `likely_folders` are searched for a copy that has them.
std::vector<MissingSymbol> missing_symbols(const Loader& loader, size_t first, Host host,
                                           const Strings& likely_folders,
                                           size_t end = Loader::kMaxObjects);

}  // namespace gpustack
