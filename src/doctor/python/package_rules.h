#pragma once

#include "doctor/python/facts.h"

// What the records of an environment's packages show.
namespace gpustack {

/// Returns the packages whose own files are no longer there to be judged.
Strings check_overlaps(const Environment& environment, Verdict& verdict);

/// A requirement that is broken is only a warning: the symbols decide whether it loads.
void check_requirements(const Environment& environment, const Workload& workload, Verdict& verdict);

/// A framework's packages for CUDA, such as jax-cuda12-plugin, are released with its library.
void check_plug_ins(const Environment& environment, const Workload& framework, Verdict& verdict);

/// Applies what each fix would install or remove to the records. One that would break what another
/// GPU package requires gives way to the words for that conflict.
void check_package_steps(const Environment& environment, Verdict& verdict);

}  // namespace gpustack
