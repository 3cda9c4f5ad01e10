#pragma once

#include <string>

#include "model/gpu_table.h"

namespace gpustack {

/// The products that one pasted name can mean, one for each capability. The name may have a vendor,
/// a family, a memory size or a partition around it, or be a chip's or a cloud instance's.
Gpus products_named(const std::string& text);

/// The pieces of a list that may each name a GPU or an architecture. What lspci and nvidia-smi
/// print around a name is left out.
Strings pasted_items(const std::string& list);

}  // namespace gpustack
