#pragma once

#include <vector>

#include "base/version.h"
#include "model/table.h"

namespace gpustack {

struct ArchitectureRow {
  int sm;
  std::string family;
  bool tegra;
  Version first_toolkit;
  Version last_toolkit;    ///< Unknown while it is still supported.
  int last_driver_branch;  ///< 0 while it is still supported, and for Tegra.
  std::string source;
};

const std::vector<ArchitectureRow>& architecture_table();
const ArchitectureRow* find_architecture(int sm);
bool is_tegra(int sm);

/// Thor is 101 to CUDA 12 and 110 from CUDA 13.
int current_name_of(int sm);

/// What that CUDA release compiles for, ascending.
std::vector<int> targets_of_release(const Version& cuda);

/// The first release with that suffix for `sm`; unknown if there is no such target.
Version first_toolkit_with_suffix(int sm, char suffix);

}  // namespace gpustack
