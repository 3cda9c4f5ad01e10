#pragma once

#include <string>

#include "observe/loader.h"
#include "observe/symbols.h"
#include "program/facts.h"

namespace gpustack {

/// Where the doctor looks.
struct SearchPlaces {
  LoaderSettings loader;
  Strings library_folders;  ///< The machine's usual places, for copies that the loader misses.
};

/// A program or shared library, and what it will load.
Workload observe_program(const System& system, const std::string& path, const SearchPlaces& places);

/// What the file says of itself.
Workload begin_workload(const System& system, const std::string& path, const Binary& binary);

/// The directories that the file searches of its own accord, whether or not they exist.
Strings run_paths_of(const System& system, const std::string& path);

/// A range of a loader's objects.
struct ObjectRange {
  size_t first = 0;
  Host host = Host::Program;
  Strings own_folders{};  ///< They hold the copies that came with the workload.
  Purpose purpose = Purpose::Always;
  size_t first_library = first;  ///< From here on, NVIDIA's libraries count as the workload's.
  Strings expected{};            ///< As for unmet_needs().
};

/// Loads what those objects open later, and adds all that is wrong with them to the workload.
void observe_loaded(Loader& loader, const ObjectRange& range, const SearchPlaces& places,
                    Workload& workload);

}  // namespace gpustack
