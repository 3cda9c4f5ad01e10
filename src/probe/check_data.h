#pragma once

#include <string>
#include <vector>

#include "model/architecture.h"
#include "model/build.h"
#include "model/toolkit.h"

// What the rules say of a build, as the macros that cmake/runtime/check.h compares a machine with.
namespace gpustack {

/// All of them, for a program with the tree's architectures.
std::string check_data(const Toolkit& toolkit, const Architectures& list, bool windows);

/// The value of GPUSTACK_DETAIL_CODE, for a program that holds the code of all these targets.
std::string check_code(const Toolkit& toolkit, const std::vector<TargetGroup>& targets);

/// The capabilities that the table `id` in the header of such tables accepts, or else the tree's.
std::vector<int> accepted_gpus(const std::string& header, const std::string& id,
                               const Architectures& of_the_tree);

}  // namespace gpustack
