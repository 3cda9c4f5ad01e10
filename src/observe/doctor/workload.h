#pragma once

#include <string>

#include "binary/loader.h"
#include "model/doctor/examination.h"

namespace gpustack {

/// Where the doctor looks.
struct Surroundings {
  LoaderSettings loader;
  Strings library_folders;  ///< The machine's usual places, for copies that the loader misses.
};

/// A program or shared library, and what it will load.
Workload observe_program(const std::string& path, const Surroundings& surroundings);

/// The pieces of observe_program(), for those who have more to open in between.
Workload begin_workload(const std::string& path, const Binary& binary);
/// `own_folders` hold the copies that came with the workload.
void finish_workload(Loader& loader, const Strings& own_folders, const Surroundings& surroundings,
                     Workload& workload);

}  // namespace gpustack
