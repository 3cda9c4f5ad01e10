#pragma once

#include "model/build.h"
#include "model/report.h"
#include "model/settings.h"

namespace gpustack {

/// Whether the toolkit can build the targets' own architectures, and `gpus` can run them.
void check_target_architectures(const TargetGroup& targets, const Report& report, const Gpus& gpus,
                                Verdict& verdict);

/// A library of the toolkit's that the targets link, and that is for another CUDA.
void report_foreign_library(const TargetGroup& targets, const std::string& path,
                            const Version& cuda, const Toolkit& toolkit, Verdict& verdict);

void check_one_copy(const Library& first, const Library& other, Verdict& verdict);
/// The targets link `path`, and beside `library` lies `older`, which lacks a symbol that it needs.
void report_older_neighbour(const TargetGroup& targets, const Library& library,
                            const std::string& path, const std::string& older,
                            const std::string& symbol, Verdict& verdict);

void report_mixed_runtimes(const MixedRuntimes& mixed, Verdict& verdict);

/// `command` ships a build whose architectures are those of this machine's GPUs.
void report_local_code(const std::string& command, const ArchitectureChoice& choice,
                       Verdict& verdict);
/// The same for targets with a list of their own. `command` is empty if nothing is shipped.
void check_shipped_code(const std::string& command, const TargetGroup& targets, Verdict& verdict);

/// Whether this toolkit and these GPUs fit an installed library.
void check_built_with(const BuiltWith& built, const Report& report, const Gpus& gpus,
                      Verdict& verdict);

/// Whether release `found` can stand in for the one that the request's user was built with.
void check_built_with(const LibraryRequest& request, const Version& found, Verdict& verdict);

/// What a maintainer requires of `library`, with both ends, as find_package() writes a range.
std::string users_range(const std::string& text, const std::string& library, const Version& built,
                        bool is_linked, Verdict& verdict);

}  // namespace gpustack
