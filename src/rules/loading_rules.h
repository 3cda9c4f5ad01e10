#pragma once

#include <vector>

#include "model/finding.h"
#include "model/library.h"

namespace gpustack {

/// Reports the loader taking, in place of the files of `meant`, others that cannot stand in for
/// them. `loaded` holds the files that it takes. False if it does.
bool check_shadowing(const Library& meant, const Library& loaded, Verdict& verdict);

/// How to get what is missing.
struct InstallAdvice {
  bool windows = false;
  Fix install{};       ///< For a library that is nowhere on the machine, if the caller knows how.
  std::string site{};  ///< The site-packages of the Python that loads it, if one does.
};

void check_needs(const std::vector<UnmetNeed>& unmet, const InstallAdvice& advice,
                 Verdict& verdict);

void report_damaged(const UnmetNeed& need, const Fix& restore, Verdict& verdict);

/// What to install for libraries that are not NVIDIA's.
Strings providers_in_words(const Strings& names);

/// A mistake that explains a library-not-loadable in `verdict` is marked as its cause.
void check_search_paths(const std::vector<SearchPathEntry>& mistakes, Verdict& verdict);

}  // namespace gpustack
