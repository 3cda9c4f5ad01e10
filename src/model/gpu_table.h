#pragma once

#include <string>
#include <vector>

#include "base/text.h"

namespace gpustack {

struct Gpu {
  std::string name;  ///< Empty if only the capability is known.
  int sm = 0;

  /// "T4 (compute capability 7.5)".
  [[nodiscard]] std::string label() const;
};

using Gpus = std::vector<Gpu>;

/// The products that a name can mean, one for each capability: "2080ti", "Tesla V100-SXM2-16GB".
Gpus find_products(const std::string& name);
Strings product_names();

}  // namespace gpustack
