#pragma once

#include <vector>

#include "model/finding.h"
#include "model/library.h"

namespace gpustack {

/// Reports the loader taking, in place of the files of `meant`, others that cannot stand in for
/// them. `loaded` holds the files that it takes. False if it does.
bool check_shadowing(const Library& meant, const Library& loaded, Verdict& verdict);

/// `install_advice` is the fix for a library that is nowhere on the machine.
void check_needs(const std::vector<UnmetNeed>& unmet, bool windows,
                 const std::string& install_advice, Verdict& verdict);

/// A mistake that explains a library-not-loadable in `verdict` is marked as its cause.
void check_search_paths(const std::vector<SearchPathEntry>& mistakes, Verdict& verdict);

}  // namespace gpustack
