#pragma once

#include <string>

#include "model/report.h"
#include "probe/request.h"
#include "system/system.h"

namespace gpustack {

/// The file that the linker takes for a path or a name; empty if there is none.
std::string linked_file(const System& system, const std::string& item, const TargetGroup& targets,
                        const Request& request, const Toolkit& toolkit);

/// Judges each of NVIDIA's libraries that the targets link against the toolkit and the GPUs.
/// `copies` holds the first copy of each library that the tree was seen to use.
void check_links(const System& system, const TargetGroup& targets, const Request& request,
                 const Report& report, const Gpus& gpus, std::vector<Library>& copies,
                 Verdict& verdict);

/// The stubs of the driver's libraries that any target links, under their SONAMEs.
std::vector<RuntimeFile> linked_stubs(const System& system, const Request& request,
                                      const Toolkit& toolkit);

/// The targets that link a shared library of the toolkit which the loader would not find by itself.
Strings targets_on_the_toolkit(const System& system, const Request& request,
                               const Toolkit& toolkit);

}  // namespace gpustack
