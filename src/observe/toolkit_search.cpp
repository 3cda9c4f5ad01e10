#include "observe/toolkit_search.h"

#include "base/paths.h"
#include "observe/python.h"

namespace gpustack {
namespace {

Strings default_toolkit_folders(const System& system, const std::string& root) {
  if (system.is_windows()) {
    return system.entries_starting(
        system.env_path("ProgramFiles") + "/NVIDIA GPU Computing Toolkit/CUDA", "v");
  }
  Strings folders{root + "/usr/local/cuda"};
  append(folders, system.entries_starting(root + "/usr/local", "cuda-"));
  append(folders, {root + "/opt/cuda", root + "/usr"});
  return folders;
}

/// The toolkits of an HPC SDK's release, newest first. Its nvcc is not on PATH by default.
Strings toolkits_of_sdk(const System& system, const std::string& sdk) {
  return sdk.empty() ? Strings() : system.entries_starting(sdk + "/cuda", "1");
}

std::vector<ToolkitPlace> default_places(const System& system, const std::string& root) {
  std::vector<ToolkitPlace> places;
  for (const std::string& folder : default_toolkit_folders(system, root))
    places.push_back({"the default directories", folder, false});
  for (const std::string& sdk :
       system.entries_starting(root + "/opt/nvidia/hpc_sdk/Linux_" + system.cpu(), "2")) {
    for (const std::string& folder : toolkits_of_sdk(system, sdk))
      places.push_back({"the HPC SDK", folder, false});
  }
  return places;
}

/// Only the wheels' nvcc counts: one in the environment's own bin has its place on PATH.
bool holds_nvcc(const System& system, const std::string& environment) {
  for (const std::string& site : site_packages_of(system, environment)) {
    for (const std::string& root : system.entries_starting(site + "/nvidia", "cu1")) {
      if (!system.find_program(root + "/bin/nvcc").empty()) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<ToolkitPlace> toolkit_places(const System& system, const ToolkitSearch& search) {
  std::vector<ToolkitPlace> places;
  const auto add = [&](const std::string& origin, const std::string& path, bool is_compiler) {
    const std::string prefix = is_compiler ? parent_path(parent_path(path)) : path;
    if (!path.empty() && !any_of(Strings{"", "/bin", "/include"}, [&](const std::string& below) {
          return has(search.ignored, prefix + below);
        }))
      places.push_back({origin, path, is_compiler});
  };
  for (const std::string& root : search.outer_roots) add("the calling package's root", root, false);
  for (const std::string& prefix : search.prefixes) add("CMAKE_PREFIX_PATH", prefix, false);
  for (const std::string& prefix : search.pythons) add("the Python interpreter", prefix, false);
  // Frameworks bring a runtime with no nvcc. Merely being on PATH does not put that first.
  std::vector<ActiveEnvironment> last_resorts;
  if (search.use_environment) {
    for (const ActiveEnvironment& active : active_environments(system)) {
      if (active.activation == Activation::Variable ||
          (active.activation == Activation::Path && holds_nvcc(system, active.prefix))) {
        add(active.origin, active.prefix, false);
      } else if (active.activation == Activation::Path || search.use_system) {
        last_resorts.push_back(active);
      }
    }
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME"})
      add(variable, system.env_path(variable), false);
    for (const std::string& root : toolkits_of_sdk(system, system.env_path("NVHPC_ROOT")))
      add("NVHPC_ROOT", root, false);
    for (const std::string& folder : system.env_paths("PATH")) {
      add("PATH", system.first_file({normalize_path(folder + "/nvcc" + system.program_suffix())}),
          true);
    }
  }
  Strings roots{system.own("")};
  append(roots, search.find_roots);
  for (const std::string& root : search.use_system ? roots : Strings()) {
    for (const ToolkitPlace& place : default_places(system, root))
      add(place.origin, place.path, false);
  }
  for (const ActiveEnvironment& active : last_resorts) add(active.origin, active.prefix, false);
  return places;
}

Toolkit observe_place(const System& system, const ToolkitPlace& place, const Platform& platform) {
  Toolkit toolkit = place.is_compiler ? observe_toolkit_of_nvcc(system, place.path, {}, platform)
                                      : observe_toolkit(system, place.path, platform);
  toolkit.origin = place.origin;
  return toolkit;
}

}  // namespace gpustack
