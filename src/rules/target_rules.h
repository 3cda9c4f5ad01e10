#pragma once

#include "model/build.h"
#include "model/report.h"

namespace gpustack {

/// Whether the toolkit can build the targets' own architectures, and `gpus` can run them.
void check_target_architectures(const TargetGroup& targets, const Report& report, const Gpus& gpus,
                                Verdict& verdict);

/// A library of the toolkit's that the targets link, and that is for another CUDA.
void report_foreign_library(const TargetGroup& targets, const std::string& path,
                            const Version& cuda, const Toolkit& toolkit, Verdict& verdict);

/// Whether this toolkit and these GPUs fit an installed library.
void check_built_with(const BuiltWith& built, const Report& report, const Gpus& gpus,
                      Verdict& verdict);

/// Whether `library` can stand in for the release that `user` was built with.
void check_built_with(const std::string& user, const Version& built, const Library& library,
                      Verdict& verdict);

}  // namespace gpustack
