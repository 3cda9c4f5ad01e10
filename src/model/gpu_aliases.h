#pragma once

#include <string>

// Other names that tell a GPU: its chip's, and that of a cloud's machine that has it.
namespace gpustack {

/// The capability of a chip as lspci names it, such as "ga104" or "tu104gl"; 0 if it is none.
int capability_of_chip(const std::string& word);

/// The product in an instance type such as "g4dn.xlarge" or "standard_nc6s_v3"; empty if it is
/// none. `name` is in lower case.
std::string product_of_instance(const std::string& name);

}  // namespace gpustack
