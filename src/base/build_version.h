#pragma once

namespace gpustack {

/// The build defines GPUSTACK_BUILD_VERSION, from the one place where the version is written.
constexpr const char* kBuildVersion = GPUSTACK_BUILD_VERSION;

}  // namespace gpustack
