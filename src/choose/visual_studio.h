#pragma once

#include <optional>

#include "model/finding.h"
#include "model/settings.h"
#include "model/toolkit.h"
#include "system/system.h"

// Visual Studio's generator chooses both compilers itself, and only -T changes them.
namespace gpustack {

/// The toolkit that the generator compiles with, if it has one and that can be found.
std::optional<Toolkit> visual_studios_toolkit(const System& system, const VisualStudio& studio,
                                              const Platform& platform);

/// Reports what would stop the generator from compiling CUDA with `toolkit`.
void check_visual_studio(const System& system, const VisualStudio& studio, const Toolkit& toolkit,
                         const Platform& platform, Verdict& verdict);

}  // namespace gpustack
