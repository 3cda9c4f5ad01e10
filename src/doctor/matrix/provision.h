#pragma once

#include "doctor/matrix/facts.h"

// What gives a cell its stack. A list of packages is whole, or else it is empty.
namespace gpustack {

/// Why conda-forge cannot give the stack; empty if it can.
std::string conda_obstacle(const Stack& stack);
Strings conda_packages(const Stack& stack);
/// pip has no C++ compiler, so that must come from the system.
Strings pip_packages(const Stack& stack);

/// The CMake cache variables that pin the cell.
std::vector<Detail> cmake_settings(const Plan& plan, const Cell& cell);

}  // namespace gpustack
