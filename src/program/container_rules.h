#pragma once

#include <functional>

#include "program/facts.h"
#include "rules/gpu_rules.h"

namespace gpustack {

/// The images that are left without the groups of containers that pass the test.
Images without_groups(const Images& images, const std::function<bool(const Images&)>& test);

/// Whether it has only code such as sm_90a, which no later GPU runs.
bool is_for_one_kind_of_gpu(const Images& images);

/// The code of each group of containers, but for those that are evidently picked at run time.
std::vector<Images> parts_that_must_run(const Images& images);

/// As check_coverage(), for each fatbin container. What only some of them lack is a warning, since
/// a program may pick its kernels at run time.
void check_each_container(const Images& images, const std::string& subject, const Gpu& gpu,
                          const Machine& machine, const Fix& rebuild, Verdict& verdict);

/// A library that someone else has built is judged only as a whole.
void check_others_code(const LoadedFile& library, const Gpu& gpu, const Machine& machine,
                       Verdict& verdict);

}  // namespace gpustack
