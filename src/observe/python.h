#pragma once

#include <string>

#include "base/text.h"

namespace gpustack {

/// The site-packages folders of a Python or conda environment, or `prefix` itself if it is one.
Strings site_packages_of(const std::string& prefix);

struct ActiveEnvironment {
  std::string variable;
  std::string prefix;
};

std::vector<ActiveEnvironment> active_environments();

}  // namespace gpustack
