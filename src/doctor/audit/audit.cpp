#include "doctor/audit/audit.h"

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "doctor/python/packages.h"
#include "observe/python.h"

namespace gpustack {
namespace {

constexpr size_t kMostEntries = 200000;

/// Each once, whatever links lead to it. False if there are too many entries to look at.
bool list_binaries(const System& system, Audit& audit, Strings& binaries) {
  const std::string& top = audit.path;
  Strings paths{top};
  std::set<std::string> seen;
  for (size_t i = 0; i < paths.size() && i < kMostEntries; ++i) {
    const std::string path = paths[i];
    const std::string real = system.real_path(path);
    if (!is_within(real, system.real_path(top)) || !seen.insert(real).second) continue;
    if (i > 0 && is_isolated_python(system, path)) {
      audit.environments.push_back(path);
      continue;
    }
    Strings names =
        system.is_folder(path) && file_name(path) != "stubs" ? system.list(path) : Strings();
    std::sort(names.begin(), names.end());
    for (const std::string& name : names) paths.push_back(path + "/" += name);
    const std::string start = system.is_file(path) ? system.bytes(path).read(0, 4) : "";
    const bool is_binary =
        start == "\177ELF" || (starts_with(start, "MZ") && system.binary(path).parsed);
    // Objects, GPU code and debug files are never loaded by themselves.
    if (is_binary && !has({"o", "cubin", "debug", "ko"}, split(file_name(path), ".").back()))
      binaries.push_back(path);
  }
  return paths.size() <= kMostEntries;
}

}  // namespace

bool is_unpacked_wheel(const System& system, const std::string& folder) {
  const size_t records = count_if(system.list(folder), [&](const std::string& name) {
    return ends_with(name, ".dist-info") && !system.is_file(folder + "/" + name + "/INSTALLER");
  });
  return records == 1 && !ends_with(folder, "-packages");
}

SearchPlaces isolated(SearchPlaces places, const std::string& own_root) {
  LoaderSettings& loader = places.loader;
  loader.library_path.clear();
  loader.preload.clear();
  loader.own_root = own_root;
  loader.is_no_part_of_the_system = [](const std::string& name) {
    return is_nvidia_library(name) && !is_driver_library(name);
  };
  places.library_folders.clear();
  return places;
}

Audit observe_audit(const System& system, const std::string& folder, SearchPlaces places) {
  Audit audit;
  audit.path = folder;

  if (is_unpacked_wheel(system, folder)) {
    Environment contents;
    observe_packages(system, {folder}, contents);
    audit.wheel = contents.packages[0];
    audit.loads_libraries_itself = loads_libraries_itself(system, *audit.wheel);
    // Whoever installs a wheel has only what it requires.
    places = isolated(places, folder);
  }
  Strings binaries;
  audit.is_whole = list_binaries(system, audit, binaries);
  std::set<std::string> needed;
  for (const std::string& path : binaries) {
    needed.insert(system.binary(path).needed.begin(), system.binary(path).needed.end());
    add_unique(places.library_folders, parent_path(path));
  }
  // A library is judged through whatever loads it, which may lend it a run path.
  const auto turn = [&](const std::string& path) {
    const Binary& binary = system.binary(path);
    return is_nvidia_library(file_name(path)) ? 3
           : binary.is_program                ? 0
           : needed.count(binary.soname) == 0 ? 1
                                              : 2;
  };
  std::stable_sort(binaries.begin(), binaries.end(),
                   [&](const std::string& a, const std::string& b) { return turn(a) < turn(b); });
  std::set<std::string> loaded;
  for (const std::string& path : binaries) {
    const bool is_spare =
        turn(path) == 3 && !audit.workloads.empty() && kind_of_file(file_name(path)) == nullptr;
    if (loaded.count(system.real_path(path)) != 0 ||
        (is_spare && !system.binary(path).damage.any()))
      continue;
    Workload workload = observe_program(system, path, places);
    workload.title = path.substr(folder.size() + 1);
    workload.run_paths = run_paths_of(system, path);
    for (const LoadedFile& file : workload.files) loaded.insert(system.real_path(file.path));
    audit.workloads.push_back(workload);
  }
  return audit;
}

}  // namespace gpustack
