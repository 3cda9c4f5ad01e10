#pragma once

#include <string>
#include <vector>

#include "observe/toolkit.h"

namespace gpustack {

struct ToolkitPlace {
  std::string origin;
  std::string path;
  bool is_compiler = false;
};

/// CMake's settings, as far as they bear on the search.
struct ToolkitSearch {
  Strings prefixes;    ///< CMAKE_PREFIX_PATH.
  Strings pythons;     ///< The prefix of an interpreter that FindPython found.
  Strings find_roots;  ///< Sysroots, under which the default folders are tried too.
  Strings ignored;
  bool use_environment = true;
  bool use_system = true;
  std::string system_root;
};

/// Where to look for a toolkit that nobody named, in order.
std::vector<ToolkitPlace> toolkit_places(const ToolkitSearch& search);

Toolkit observe_place(const ToolkitPlace& place, const Platform& platform);

}  // namespace gpustack
