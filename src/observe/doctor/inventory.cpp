#include "observe/doctor/inventory.h"

#include "base/files.h"
#include "base/paths.h"
#include "binary/loader_cache.h"
#include "observe/doctor/environment.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "observe/python.h"
#include "observe/toolkit_search.h"

namespace gpustack {
namespace {

Strings active_environment_folders(const std::string& system_root) {
  Strings folders;
  for (const ActiveEnvironment& active : active_environments(system_root))
    append(folders, environment_library_folders(active.prefix));
  return folders;
}

Strings named_library_folders() {
  Strings folders;
  for (const char* variable : {"CUDNN_ROOT", "CUDNN_PATH", "CUDNN_HOME", "NCCL_ROOT", "NCCL_HOME",
                               "TensorRT_ROOT", "TENSORRT_ROOT", "CUDA_PATH", "CUDA_HOME"}) {
    for (const std::string& root : env_paths(variable))
      append(folders, {root + "/lib64", root + "/lib", root + "/bin", root});
  }
  return folders;
}

Strings system_library_folders(const LoaderSettings& loader) {
  Strings folders;
  if (os::kWindows) {
    for (const std::string& release :
         entries_starting(env_path("ProgramFiles") + "/NVIDIA/CUDNN", "v")) {
      for (const std::string& cuda : entries_starting(release + "/bin", "1"))
        append(folders, {cuda + "/x64", cuda});
    }
    return folders;
  }
  for (const ComponentNames& names : component_table()) {
    for (const std::string& path :
         list_loader_cache(loader.cache, std::string("lib") + names.stem + ".so")) {
      folders.push_back(loader.system_root + parent_path(path));
    }
  }
  for (const std::string& folder :
       Strings{"/usr/local/cuda/lib64", "/usr/local/lib", "/usr/local/lib64",
               "/usr/lib/" + host_cpu() + "-linux-gnu", "/usr/lib64", "/usr/lib"}) {
    folders.push_back(loader.system_root + folder);
  }
  return folders;
}

std::vector<ToolkitPlace> usual_toolkit_places(const std::string& system_root) {
  ToolkitSearch search;
  search.prefixes = env_paths("CUDAToolkit_ROOT");
  search.system_root = system_root;
  return toolkit_places(search);
}

Copy observe_copy(Component component, const std::string& path, const Surroundings& surroundings) {
  Copy copy;
  const Library library = observe_library(component, path, "");
  copy.use = {library, library};
  copy.is_private =
      has(active_environment_folders(surroundings.loader.system_root), parent_path(path));
  Loader loader(surroundings.loader, "", stand_alone_program(host_cpu(), os::kWindows));
  const std::string taken = loader.find(library.file.name, 0).path;
  copy.is_taken = !taken.empty() && same_file(taken, path);
  if (copy.is_taken) {
    const size_t front = loader.open(library.file.name, 0);
    copy.use.loaded = load_whole_library(loader, front, library);
    copy.unmet = unmet_needs(loader, front, surroundings.library_folders);
  } else if (taken.empty()) {
    UnmetNeed need;
    need.name = library.file.name;
    look_for_copy({parent_path(path)}, surroundings.loader.system_root, need);
    copy.unreached = need;
  }
  return copy;
}

}  // namespace

std::vector<Toolkit> observe_toolkits(const std::string& system_root) {
  std::vector<Toolkit> toolkits;
  for (const ToolkitPlace& place : usual_toolkit_places(system_root)) {
    Toolkit toolkit = observe_place(place, {host_cpu(), os::kWindows});
    if (place.origin == "CMAKE_PREFIX_PATH") toolkit.origin = "CUDAToolkit_ROOT";
    bool is_new = toolkit.problem.empty();
    for (const Toolkit& known : toolkits) is_new = is_new && !is_same_toolkit(known, toolkit);
    if (is_new) toolkits.push_back(toolkit);
  }
  return toolkits;
}

Surroundings observe_surroundings(const std::vector<Toolkit>& toolkits,
                                  const std::vector<SearchPathEntry>& mistakes,
                                  const std::string& system_root) {
  Surroundings surroundings{current_loader_settings(system_root), {}};
  Strings folders = surroundings.loader.library_path;
  for (const SearchPathEntry& mistake : mistakes) folders.push_back(mistake.folder);
  append(folders, active_environment_folders(system_root));
  append(folders, named_library_folders());
  for (const Toolkit& toolkit : toolkits)
    append(folders, {toolkit.library_dir, parent_path(toolkit.runtime_file)});
  for (const ToolkitPlace& place : usual_toolkit_places(system_root)) {
    const std::string root =
        place.is_compiler ? parent_path(parent_path(real_path(place.path))) : place.path;
    append(folders, toolkit_library_folders(root, {host_cpu(), os::kWindows}));
  }
  append(folders, system_library_folders(surroundings.loader));
  Strings seen;
  for (const std::string& folder : folders) {
    if (!is_absolute(folder) || !is_folder(folder) || has(seen, real_path(folder))) continue;
    seen.push_back(real_path(folder));
    surroundings.library_folders.push_back(normalize_path(folder));
  }
  return surroundings;
}

std::vector<Copy> observe_copies(const Surroundings& surroundings) {
  std::vector<Copy> copies;
  Strings seen;
  for (const ComponentNames& names : component_table()) {
    for (const std::string& folder : surroundings.library_folders) {
      for (const std::string& path :
           entries_starting(folder, (os::kWindows ? "" : "lib") + std::string(names.stem))) {
        if (component_of_file(file_name(path)) != names.component || has(seen, real_path(path)))
          continue;
        seen.push_back(real_path(path));
        const Copy copy = observe_copy(names.component, path, surroundings);
        // A plain cp turns a library's links into whole files, which are still one copy.
        const LibraryFile& file = copy.use.meant.file;
        const std::string identity =
            folder + " " + file.name + " " + std::to_string(os::status(path).size);
        if (has(seen, identity) && copy.is_taken) copies.pop_back();
        if (!has(seen, identity) || copy.is_taken) copies.push_back(copy);
        seen.push_back(identity);
      }
    }
  }
  return copies;
}

}  // namespace gpustack
