#pragma once

#include "model/architecture.h"

// Which of a source's architectures a tree needs.
namespace gpustack {

/// The best of the `entries` for each GPU on which the `tree`'s code runs.
Architectures best_for_each_gpu(const Architectures& entries, const Architectures& tree);

/// What a device link for the `tree` must add, so as to keep all the machine code of a `selection`.
Architectures device_link_additions(const Architectures& selection, const Architectures& tree);

}  // namespace gpustack
