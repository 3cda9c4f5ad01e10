#include "doctor/python/environment.h"

#include <algorithm>
#include <map>

#include "base/paths.h"
#include "doctor/python/compiling.h"
#include "doctor/python/conda.h"
#include "doctor/python/importing.h"
#include "doctor/python/interpreter.h"
#include "doctor/python/packages.h"
#include "model/cuda_table.h"
#include "observe/layouts.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "observe/python.h"
#include "observe/toolkit_search.h"

namespace gpustack {
namespace {

Strings wheel_folders(const System& system, const std::string& site) {
  Strings folders;
  for (const std::string& wheel : system.entries_starting(site + "/nvidia", "")) {
    append(folders,
           system.is_windows() ? dll_folders_of(wheel, system.cpu()) : Strings{wheel + "/lib"});
  }
  for (const LibraryKind& kind : library_kinds()) {
    for (const std::string& wheel : match_layouts(system, site, kind.layouts.wheels, 0)) {
      for (const std::string& folder : match_layouts(system, wheel, {"lib", "bin", "."}, 0))
        add_unique(folders, folder);
    }
  }
  return folders;
}

std::optional<Wheel> observe_wheel(const System& system, const LibraryKind& kind,
                                   const std::string& site, const std::vector<Package>& packages) {
  Wheel wheel;
  wheel.kind = &kind;
  wheel.folder = site;
  for (int cuda = 11; cuda <= newest_known_cuda().major + 1; ++cuda) {
    const Package* package = find_package(packages, kind.wheel_for(cuda));
    if (package != nullptr && package->site == site)
      wheel.records.push_back({package->name, package->version, cuda});
  }
  for (const std::string& base : match_layouts(system, site, kind.layouts.wheels, 0)) {
    Strings folders = dll_folders_of(base, system.cpu());
    prepend(folders, base + "/lib");
    folders.push_back(base);
    for (const std::string& folder : folders) {
      const std::string path = wheel.library ? "" : library_file_in(system, kind, folder);
      if (path.empty()) continue;
      wheel.folder = base;
      wheel.library = observe_library(system, kind, path, "");
    }
  }
  if (wheel.records.empty() && !wheel.library) return std::nullopt;
  return wheel;
}

void observe_wheels(const System& system, const Strings& folders, Environment& environment) {
  for (const std::string& site : folders) {
    for (const LibraryKind& kind : library_kinds()) {
      if (const std::optional<Wheel> wheel =
              observe_wheel(system, kind, site, environment.packages))
        environment.wheels.push_back(*wheel);
    }
  }
  // conda's own libraries have no record of pip's, but are checked in the same way.
  const std::string& prefix = environment.path;
  for (const std::string& path : system.is_folder(prefix + "/conda-meta")
                                     ? system.entries_starting(prefix + "/lib", "lib")
                                     : Strings()) {
    const LibraryKind* kind = kind_of_file(file_name(path));
    if (kind != nullptr && ends_with(path, ".so"))
      environment.wheels.push_back(
          {kind, prefix + "/lib", {}, observe_library(system, *kind, path, "")});
  }
}

/// All that the interpreter loads inherit its RPATH, and see its libraries. conda's has an RPATH.
Binary interpreter_of(const System& system, const Environment& environment) {
  const Installer& installer = environment.installer;
  Binary program = stand_alone_program(system.cpu(), system.is_windows());
  const std::string& real = environment.python.program;
  const Binary& python = system.binary(real);
  program.needed = python.needed;
  for (const std::string& entry : python.has_runpath ? Strings() : python.rpath)
    program.rpath.push_back(replace_all(entry, "$ORIGIN", parent_path(real)));
  if (installer.tool == Tool::Conda) program.rpath.push_back(installer.prefix + "/lib");
  return program;
}

bool load_other_copies(const System& system, const Workload& first, const Workload& second) {
  std::map<std::string, std::string> paths;
  for (const LoadedFile& file : first.files) paths[file.name] = file.is_optional ? "" : file.path;
  return any_of(second.files, [&](const LoadedFile& file) {
    const std::string& other = paths[file.name];
    return (starts_with(file.name, "lib") || is_dll(file.name)) && !other.empty() &&
           !file.path.empty() && !system.same_file(other, file.path);
  });
}

/// A process holds one copy of each SONAME, so whoever comes second gets the first one's.
void observe_reorderings(const System& system, const Interpreter& python,
                         Environment& environment) {
  constexpr size_t kMostReorderings = 32;
  const std::vector<Workload>& workloads = environment.workloads;
  for (size_t first = 0; first < workloads.size(); ++first) {
    for (size_t second = 0;
         second < workloads.size() && environment.reorderings.size() < kMostReorderings; ++second) {
      if (first != second && !has(workloads[first].after, workloads[second].package) &&
          load_other_copies(system, workloads[first], workloads[second]))
        environment.reorderings.push_back(
            {first, second, observe_import(python, python.plans[second], &python.plans[first])});
    }
  }
}

/// As PyTorch looks for it.
std::optional<Toolkit> toolkit_for_extensions(const System& system) {
  const std::string named = system.variable("CUDA_HOME").has_value() ? system.env_path("CUDA_HOME")
                                                                     : system.env_path("CUDA_PATH");
  const std::string nvcc =
      named.empty()
          ? system.first_file({system.find_program("nvcc"), system.own("/usr/local/cuda/bin/nvcc")})
          : system.first_file({named + "/bin/nvcc" + system.program_suffix()});
  if (nvcc.empty()) return std::nullopt;
  return observe_place(system, {named.empty() ? "PATH" : "CUDA_HOME", nvcc, true},
                       system.platform());
}

/// As what `pip install --target` makes does.
bool holds_packages(const System& system, const std::string& folder) {
  return any_of(system.entries_starting(folder, ""), [&](const std::string& path) {
    return ends_with(path, ".dist-info") && system.is_file(path + "/INSTALLER");
  });
}

}  // namespace

Strings environment_library_folders(const System& system, const std::string& prefix) {
  Strings folders;
  for (const std::string& site : site_packages_of(system, prefix))
    append(folders, wheel_folders(system, site));
  if (system.is_folder(prefix + "/conda-meta"))
    folders.push_back(prefix + (system.is_windows() ? "/Library/bin" : "/lib"));
  return folders;
}

bool is_environment(const System& system, const std::string& prefix) {
  return !site_packages_of(system, prefix).empty() || system.is_folder(prefix + "/conda-meta") ||
         holds_packages(system, prefix);
}

Environment observe_environment(const System& system, const std::string& prefix,
                                const SearchPlaces& places, const std::string& only) {
  Environment environment;
  environment.cpu = system.cpu();
  environment.installer = observe_installer(system, prefix);
  environment.path = system.is_folder(prefix) ? prefix : environment.installer.prefix;
  const bool is_isolated = places.loader.is_no_part_of_the_system != nullptr;
  environment.python =
      observe_python(system, prefix, environment.installer, only.empty() && !is_isolated);
  environment.installer.python_release = environment.python.version.release();
  if (holds_packages(system, prefix)) add_unique(environment.python.folders, prefix);
  const Strings& folders = environment.python.folders;
  observe_packages(system, folders, environment);
  const std::vector<ImportPlan> plans = plan_imports(system, environment, only);
  Interpreter python{system, places, environment, plans, interpreter_of(system, environment),
                     {},     {}};
  for (const std::string& site : folders) append(python.wheel_folders, wheel_folders(system, site));
  python.own_folders = python.wheel_folders;
  for (const std::string& folder :
       environment_library_folders(system, environment.installer.prefix))
    add_unique(python.own_folders, folder);
  // One file is judged with a framework only if it loads that.
  const Strings loaded_first = only.empty() || plans.empty()
                                   ? Strings()
                                   : observe_import(python, plans.back(), nullptr).after;
  for (const ImportPlan& plan : plans) {
    const FrameworkRow* row = plan.workload.framework;
    if (!only.empty() && row != nullptr && !has(loaded_first, plan.workload.package)) continue;
    environment.workloads.push_back(observe_import(python, plan, nullptr));
    if (row != nullptr && row->does(kBuildsExtensions) && plan.workload.uses_gpu)
      environment.toolkit = toolkit_for_extensions(system);
  }
  if (!only.empty()) {
    environment.overlaps.clear();
    return environment;
  }
  environment.compiling = observe_compiling(system, environment, places);
  observe_reorderings(system, python, environment);
  observe_wheels(system, folders, environment);
  observe_conda(system, places, environment);
  return environment;
}

}  // namespace gpustack
