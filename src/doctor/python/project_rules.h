#pragma once

#include <string>

#include "doctor/python/facts.h"

namespace gpustack {

/// What a pyproject.toml or a pixi.toml declares. `pixi_environment` is empty for uv.
Project read_manifest(const std::string& path, const std::string& text,
                      const std::string& pixi_environment);

/// In a uv or pixi project, the same change in a form that the next sync keeps.
Fix lasting(const Fix& fix, const Environment& environment);

}  // namespace gpustack
