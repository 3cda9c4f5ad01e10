#include "doctor/machine/inventory.h"

#include "base/paths.h"
#include "binary/loader_cache.h"
#include "doctor/machine/candidates.h"
#include "doctor/python/environment.h"
#include "observe/layouts.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "observe/python.h"
#include "observe/toolkit_search.h"

namespace gpustack {
namespace {

Strings active_environment_folders(const System& system) {
  Strings folders;
  for (const ActiveEnvironment& active : active_environments(system))
    append(folders, environment_library_folders(system, active.prefix));
  return folders;
}

Strings named_library_folders(const System& system) {
  Strings folders;
  for (const LibraryKind& kind : library_kinds()) {
    Strings roots = system.env_roots(kind.key + "_ROOT");
    for (const std::string& variable : kind.root_variables)
      append(roots, system.env_roots(variable));
    if (system.is_windows())
      append(roots,
             match_layouts(system, system.env_path("ProgramFiles"), kind.layouts.windows, 0));
    for (const std::string& root : roots)
      append(folders, library_folders_at(system, kind, root, 0));
  }
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"}) {
    for (const std::string& root : system.env_roots(variable))
      append(folders, {root + "/lib64", root + "/lib", root + "/bin", root});
  }
  return folders;
}

Strings system_library_folders(const System& system, const LoaderSettings& loader) {
  Strings folders;
  if (system.is_windows()) {
    // NVIDIA's installers put the DLLs in bin/12.9/x64, and people put bin on PATH.
    for (const std::string& entry : system.env_paths("PATH")) {
      if (contains(lower(entry), "cud"))
        append(folders, match_layouts(system, entry,
                                      {"{cuda}.*/{windows_cpu}", "{cuda}.*", "{windows_cpu}"}, 0));
    }
    return folders;
  }
  for (const LibraryKind& kind : library_kinds()) {
    for (const std::string& path : list_loader_cache(loader.cache, "lib" + kind.stem + ".so")) {
      folders.push_back(system.own(parent_path(path)));
    }
    // Where people unpack NVIDIA's archives.
    for (const char* place : {"/opt", "/usr/local"}) {
      for (const std::string& entry : system.entries_starting(system.own(place), "")) {
        if (starts_with(lower(file_name(entry)), lower(kind.key)))
          append(folders, library_folders_at(system, kind, entry, 0));
      }
    }
  }
  for (const std::string& folder :
       Strings{"/usr/local/cuda/lib64", "/usr/local/lib", "/usr/local/lib64",
               "/usr/lib/" + triplet_of(system.cpu()), "/usr/lib64", "/usr/lib"}) {
    folders.push_back(system.own(folder));
  }
  return folders;
}

Copy observe_copy(const System& system, const LibraryKind& kind, const std::string& path,
                  const SearchPlaces& places) {
  Copy copy;
  const Library library = observe_library(system, kind, path, "");
  copy.use = {library, library};
  copy.is_private = any_of(active_environment_folders(system), [&](const std::string& folder) {
    // A venv's lib64 is a link to its lib.
    return system.real_path(folder) == system.real_path(parent_path(path));
  });
  Loader loader(system, places.loader, "", stand_alone_program(system.cpu(), system.is_windows()));
  const std::string taken = loader.find(library.file.name, 0).path;
  copy.is_taken = !taken.empty() && system.same_file(taken, path);
  if (copy.is_taken) {
    const size_t front = loader.open(library.file.name, 0);
    copy.use.loaded = load_whole_library(loader, front, library);
    copy.unmet = unmet_needs(loader, front, places.library_folders);
  } else if (taken.empty()) {
    UnmetNeed need;
    need.name = library.file.name;
    look_for_copy(system, {parent_path(path)}, need);
    copy.unreached = need;
  }
  return copy;
}

void add_copy(const System& system, const LibraryKind& kind, const std::string& path,
              const Library* for_build, const SearchPlaces& places, Strings& seen,
              std::vector<Copy>& copies) {
  if (has(seen, system.real_path(path))) return;
  seen.push_back(system.real_path(path));
  Copy copy = observe_copy(system, kind, path, places);
  if (for_build != nullptr && for_build->file.real_path == system.real_path(path)) {
    copy.chosen_by = for_build->origin;
  }
  // A build gives its programs a run path to a root that is named.
  for (const std::string& root : system.env_roots(kind.key + "_ROOT"))
    copy.is_private = copy.is_private || is_within(system.real_path(path), system.real_path(root));
  // A plain cp turns a library's links into whole files, which are still one copy.
  const LibraryFile& file = copy.use.meant.file;
  const std::string identity =
      parent_path(path) + " " + file.name + " " + std::to_string(system.size(path));
  if (has(seen, identity) && copy.is_taken) copies.pop_back();
  if (!has(seen, identity) || copy.is_taken) copies.push_back(copy);
  seen.push_back(identity);
}

}  // namespace

ToolkitSettings observe_toolkit_settings(const System& system) {
  ToolkitSettings settings;
  settings.roots = system.env_roots("CUDAToolkit_ROOT");
  settings.search.prefixes = system.env_paths("CMAKE_PREFIX_PATH");
  return settings;
}

void add_other_toolkits(const System& system, const ToolkitSearch& search,
                        std::vector<Toolkit>& toolkits) {
  for (const ToolkitPlace& place : toolkit_places(system, search)) {
    const Toolkit toolkit = observe_place(system, place, system.platform());
    const bool is_new = toolkit.is_usable() && all_of(toolkits, [&](const Toolkit& known) {
                          return !is_same_toolkit(system, known, toolkit);
                        });
    if (is_new) toolkits.push_back(toolkit);
  }
}

SearchPlaces observe_search_places(const System& system, const std::vector<Toolkit>& toolkits,
                                   const std::vector<SearchPathEntry>& mistakes) {
  SearchPlaces places{loader_settings(system), {}};
  Strings folders = places.loader.library_path;
  for (const SearchPathEntry& mistake : mistakes) folders.push_back(mistake.folder);
  append(folders, active_environment_folders(system));
  append(folders, named_library_folders(system));
  for (const Toolkit& toolkit : toolkits)
    append(folders, {toolkit.library_dir, parent_path(toolkit.runtime_file)});
  // Without a list of toolkits, their directories are found from the files, and no nvcc is asked.
  ToolkitSettings settings = observe_toolkit_settings(system);
  append(settings.search.outer_roots, settings.roots);
  for (const ToolkitPlace& place :
       toolkits.empty() ? toolkit_places(system, settings.search) : std::vector<ToolkitPlace>()) {
    const std::string root =
        place.is_compiler ? parent_path(parent_path(system.real_path(place.path))) : place.path;
    append(folders, toolkit_library_folders(system, root, system.platform()));
    if (system.is_windows()) append(folders, dll_folders_of(root, system.cpu()));
  }
  append(folders, system_library_folders(system, places.loader));
  Strings seen;
  for (const std::string& folder : folders) {
    if (!is_absolute(folder) || !system.is_folder(folder) || has(seen, system.real_path(folder)))
      continue;
    seen.push_back(system.real_path(folder));
    places.library_folders.push_back(normalize_path(folder));
  }
  return places;
}

std::vector<Copy> observe_copies(const System& system, const SearchPlaces& places,
                                 const std::vector<Library>& chosen) {
  std::vector<Copy> copies;
  Strings seen;
  for (const LibraryKind& kind : library_kinds()) {
    const Library* for_build = first_with(chosen, &Library::kind, &kind);
    Strings folders;
    if (for_build != nullptr) folders.push_back(parent_path(for_build->file.path));
    append(folders, places.library_folders);
    for (const std::string& folder : folders) {
      for (const std::string& path :
           system.entries_starting(folder, (system.is_windows() ? "" : "lib") + kind.stem)) {
        if (kind_of_file(file_name(path)) == &kind)
          add_copy(system, kind, path, for_build, places, seen, copies);
      }
    }
  }
  return copies;
}

}  // namespace gpustack
