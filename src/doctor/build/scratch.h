#pragma once

#include <string>

namespace gpustack {

/// A new temporary directory that only this user can enter. Empty, with `error`, on failure.
std::string make_scratch(std::string& error);

void remove_scratch(const std::string& path);

}  // namespace gpustack
