#pragma once

#include <optional>
#include <string>
#include <vector>

#include "program/facts.h"

namespace gpustack {

/// A library that lies on this machine.
struct Copy {
  LibraryUse use;
  bool is_taken = false;    ///< The loader gives this one to a program with no path of its own.
  std::string chosen_by;    ///< If a build takes this one: what leads to it.
  bool is_private = false;  ///< Programs that use it have such a path, as in an environment.
  std::optional<UnmetNeed> unreached;  ///< Set if the loader finds no file of its name at all.
  std::vector<UnmetNeed> unmet;
};

struct Inventory {
  std::vector<Toolkit> toolkits;  ///< The one that a build takes comes first.
  bool has_chosen_toolkit = false;
  std::vector<Copy> copies;
  /// The active environment has GPU packages. They are judged by what they load, and may do without
  /// all of this.
  bool is_beside_packages = false;
};

/// `verdict` already holds the findings about the active environment.
void check_inventory(const Inventory& inventory, const Machine& machine, Verdict& verdict);

}  // namespace gpustack
