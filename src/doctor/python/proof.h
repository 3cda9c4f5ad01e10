#pragma once

#include <map>
#include <string>

#include "doctor/python/import_trace.h"

namespace gpustack {

/// Which of a package's files are loaded, as far as its code shows.
struct LoadProof {
  Strings loaded;   ///< A fault in one of these is an error.
  Strings openers;  ///< Other files that bring some of those in, and lend them their run paths.
  Strings named;    ///< Its code leads to these too, but may do without them.
  Strings picked;   ///< It computes a name that fits each of these.
};

/// `files` are those in question, the largest first, and keep that order.
LoadProof prove_loading(const System& system, const Package& package, const ImportTrace& trace,
                        const Strings& files);

}  // namespace gpustack
