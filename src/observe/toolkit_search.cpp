#include "observe/toolkit_search.h"

#include "base/files.h"
#include "base/paths.h"
#include "observe/python.h"

namespace gpustack {
namespace {

Strings default_toolkit_folders(const std::string& root) {
  if (os::kWindows) {
    return entries_starting(env_path("ProgramFiles") + "/NVIDIA GPU Computing Toolkit/CUDA", "v");
  }
  Strings folders{root + "/usr/local/cuda"};
  append(folders, entries_starting(root + "/usr/local", "cuda-"));
  append(folders, {root + "/opt/cuda", root + "/usr"});
  return folders;
}

/// Only the wheels' nvcc counts: one in the environment's own bin has its place on PATH.
bool holds_nvcc(const std::string& environment) {
  for (const std::string& site : site_packages_of(environment)) {
    for (const std::string& root : entries_starting(site + "/nvidia", "cu1")) {
      if (!find_program(root + "/bin/nvcc").empty()) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<ToolkitPlace> toolkit_places(const ToolkitSearch& search) {
  std::vector<ToolkitPlace> places;
  const auto add = [&](const std::string& origin, const std::string& path, bool is_compiler) {
    const std::string prefix = is_compiler ? parent_path(parent_path(path)) : path;
    bool ignored = path.empty();
    for (const char* below : {"", "/bin", "/include"})
      ignored = ignored || has(search.ignored, prefix + below);
    if (!ignored) places.push_back({origin, path, is_compiler});
  };
  for (const std::string& root : search.outer_roots) add("the calling package's root", root, false);
  for (const std::string& prefix : search.prefixes) add("CMAKE_PREFIX_PATH", prefix, false);
  for (const std::string& prefix : search.pythons) add("the Python interpreter", prefix, false);
  // Frameworks bring a runtime with no nvcc. Merely being on PATH does not put that first.
  std::vector<ActiveEnvironment> last_resorts;
  if (search.use_environment) {
    for (const ActiveEnvironment& active : active_environments(search.system_root)) {
      if (active.activation == Activation::Variable ||
          (active.activation == Activation::Path && holds_nvcc(active.prefix))) {
        add(active.origin, active.prefix, false);
      } else if (active.activation == Activation::Path || search.use_system) {
        last_resorts.push_back(active);
      }
    }
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME"})
      add(variable, env_path(variable), false);
    for (const std::string& folder : env_paths("PATH")) {
      add("PATH", first_file({normalize_path(folder + "/nvcc" + os::kProgramSuffix)}), true);
    }
  }
  Strings roots{search.system_root};
  append(roots, search.find_roots);
  for (const std::string& root : search.use_system ? roots : Strings()) {
    for (const std::string& folder : default_toolkit_folders(root))
      add("the default directories", folder, false);
  }
  for (const ActiveEnvironment& active : last_resorts) add(active.origin, active.prefix, false);
  return places;
}

Toolkit observe_place(const ToolkitPlace& place, const Platform& platform) {
  Toolkit toolkit = place.is_compiler ? observe_toolkit_of_nvcc(place.path, {}, platform)
                                      : observe_toolkit(place.path, platform);
  toolkit.origin = place.origin;
  return toolkit;
}

}  // namespace gpustack
