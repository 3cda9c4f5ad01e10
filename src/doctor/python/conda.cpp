#include "doctor/python/conda.h"

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "model/toolkit_library_table.h"
#include "observe/loading.h"
#include "rules/fixes.h"

namespace gpustack {
namespace {

/// The strings of one of a record's arrays.
Strings listed_in(const std::string& record, const std::string& key) {
  Strings values;
  size_t at = record.find("\"" + key + "\":");
  if (at != std::string::npos) at = record.find_first_of("[,", at);
  while (at != std::string::npos) {
    const size_t open = record.find_first_of("\"]", at);
    const size_t close = open == std::string::npos ? open : record.find('"', open + 1);
    if (close == std::string::npos || record[open] == ']') break;
    values.push_back(record.substr(open + 1, close - open - 1));
    at = close + 1;
  }
  return values;
}

struct CondaRecord {
  CondaPackage package;
  Strings programs;
  Strings needs;  ///< The names of other packages.
  bool is_for_cuda = false;
};

CondaRecord read_record(const System& system, const std::string& prefix, const std::string& path) {
  CondaRecord record;
  CondaPackage& package = record.package;
  Strings words = split(file_name(path), "-");  // name-version-build.json
  if (words.size() < 3) return record;
  package.version = words[words.size() - 2];
  words.resize(words.size() - 2);
  package.name = join(words, "-");
  const std::string text = system.read_text(path);
  record.needs = mapped(listed_in(text, "depends"),
                        [](const std::string& need) { return split(need, " ")[0]; });
  record.is_for_cuda = any_of(record.needs, [](const std::string& need) {
    return starts_with_any(need, {"__cuda", "cuda-", "cudatoolkit"});
  });
  for (const std::string& listed : listed_in(text, "files")) {
    const std::string file = replace_all(listed, "\\\\", "/");
    const std::string folder = parent_path(file);
    const std::string whole = prefix + "/" += file;
    if (ends_with(folder, "-info") && ends_with(parent_path(folder), "site-packages")) {
      add_unique(package.python_names, normalized_name(split(file_name(folder), "-")[0]));
    } else if (is_dll(file) || ends_with(file, ".so") || contains(file, ".so.")) {
      (system.is_file(whole) ? package.libraries : package.lost).push_back(whole);
    } else if (split(folder, ".")[0] == "bin" || folder == "Library/bin") {
      record.programs.push_back(whole);
    }
  }
  return record;
}

/// NVIDIA's own tools are no reason to have the environment, and some need a desktop's libraries.
bool is_nvidias(const CondaPackage& package) {
  return starts_with_any(package.name, {"cuda-", "cudatoolkit", "nsight-", "gds-", "libcu"}) ||
         any_of(library_kinds(),
                [&](const LibraryKind& kind) { return lower(kind.key) == package.name; });
}

/// A package's main file tends to have the shortest name.
void sort_main_first(Strings& paths) {
  std::stable_sort(paths.begin(), paths.end(),
                   [](const std::string& a, const std::string& b) { return a.size() < b.size(); });
}

/// A package's programs were built together, so one speaks for all that need nothing further.
std::vector<Workload> observe_programs(const System& system, const SearchPlaces& places,
                                       CondaRecord record) {
  sort_main_first(record.programs);
  std::vector<Workload> workloads;
  std::set<std::string> loaded;
  std::set<std::string> plain_libraries;
  for (const std::string& path : record.package.libraries) {
    if (system.binary(path).gpu_code() == nullptr) plain_libraries.insert(file_name(path));
  }
  for (const std::string& path : record.programs) {
    const Binary& binary = system.binary(path);
    const bool is_new =
        (workloads.empty() && binary.gpu_code() != nullptr) ||
        any_of(binary.needed, [&](const std::string& name) {
          return loaded.count(name) == 0 && (workloads.empty() || plain_libraries.count(name) == 0);
        });
    if (!binary.is_program || !is_new) continue;
    Workload workload = observe_program(system, path, places);
    for (const LoadedFile& file : workload.files) loaded.insert(file.name);
    // One file may have several names, as BLAS and LAPACK do.
    loaded.insert(binary.needed.begin(), binary.needed.end());
    // Where the way to the GPU's library is broken, only the record still tells of it.
    if (!workload.uses_gpu && workload.unmet.empty()) continue;
    if (!workloads.empty() && !workloads[0].unmet.empty()) break;
    workload.uses_gpu = true;
    workload.package = record.package.name;
    workloads.push_back(workload);
  }
  return workloads;
}

/// For a package with no program or module that leads to the GPU: the library that does, which is
/// then a plug-in or its users' to link.
std::optional<Workload> observe_plug_in(const System& system, const SearchPlaces& places,
                                        const CondaPackage& package) {
  Strings libraries = filtered(package.libraries, [&](const std::string& path) {
    return !is_nvidia_library(file_name(path)) && !is_in_wheel(path) &&
           (system.binary(path).gpu_code() != nullptr ||
            any_of(system.binary(path).needed, is_nvidia_library));
  });
  if (libraries.empty()) return std::nullopt;
  sort_main_first(libraries);
  // The one that holds or makes the kernels tells most.
  std::stable_partition(libraries.begin(), libraries.end(), [&](const std::string& path) {
    return system.binary(path).gpu_code() != nullptr ||
           has(mapped(system.binary(path).needed, stem_of_file), "nvrtc");
  });
  Workload workload = observe_program(system, libraries[0], places);
  workload.title = package.name + " " + package.version;
  workload.package = package.name;
  workload.use = FileUse::Possible;
  // The program that opens it has loaded the package's other libraries.
  erase_if(workload.unmet,
           [&](const UnmetNeed& need) { return has(package.libraries, need.found_at); });
  return workload;
}

bool is_judged(const CondaPackage& package, const Environment& environment) {
  return any_of(environment.all_workloads(), [&](const Workload* workload) {
    return workload->package == package.name || has(package.python_names, workload->package) ||
           any_of(workload->files,
                  [&](const LoadedFile& file) { return has(package.libraries, file.path); });
  });
}

}  // namespace

void observe_conda(const System& system, const SearchPlaces& places, Environment& environment) {
  const std::string& prefix = environment.installer.prefix;
  std::vector<CondaRecord> records;
  for (const std::string& path : system.entries_starting(prefix + "/conda-meta", "")) {
    if (ends_with(path, ".json")) records.push_back(read_record(system, prefix, path));
  }
  for (const CondaRecord& record : records) {
    environment.conda_packages.push_back(record.package);
    // The helpers of a Python package, such as torch_shm_manager, are not what its users start.
    if (record.is_for_cuda && !is_nvidias(record.package) &&
        !any_of(environment.workloads, [&](const Workload& workload) {
          return workload.framework != nullptr && contains(record.package.name, workload.package);
        }))
      append(environment.programs, observe_programs(system, places, record));
  }
  for (const CondaRecord& record : records) {
    // One that another package brings is judged through that one, if that uses it.
    const auto brings_it = [&](const CondaRecord& other) {
      return has(other.needs, record.package.name);
    };
    if (!record.is_for_cuda || is_nvidias(record.package) ||
        is_judged(record.package, environment) || any_of(records, [&](const CondaRecord& other) {
          return brings_it(other) && is_judged(other.package, environment);
        }))
      continue;
    if (const std::optional<Workload> plug_in = observe_plug_in(system, places, record.package))
      environment.programs.push_back(*plug_in);
  }
}

}  // namespace gpustack
