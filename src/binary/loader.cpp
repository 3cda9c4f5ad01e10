#include "binary/loader.h"

#include "base/files.h"
#include "base/paths.h"
#include "binary/loader_cache.h"

namespace gpustack {
namespace {

std::string multiarch_name(const std::string& cpu) {
  return (cpu == "ppc64le" ? "powerpc64le" : cpu) + "-linux-gnu";
}

/// Debian's family and the others build different folders into the loader.
Strings default_folders(const std::string& root, const std::string& cpu) {
  const std::string multiarch = multiarch_name(cpu);
  if (!is_folder(root + "/usr/lib/" + multiarch)) return {root + "/lib64", root + "/usr/lib64"};
  return {root + "/lib/" + multiarch, root + "/usr/lib/" + multiarch, root + "/lib",
          root + "/usr/lib"};
}

/// Windows ignores case, also when its files are examined from another system.
std::string dll_in(const std::string& folder, const std::string& name) {
  if (!os::kWindows && !is_file(folder + "/" + name)) {
    for (const std::string& path : entries_starting(folder, "")) {
      if (lower(file_name(path)) == lower(name)) return path;
    }
  }
  return folder + "/" + name;
}

}  // namespace

LoaderSettings current_loader_settings(const std::string& system_root) {
  LoaderSettings settings;
  settings.system_root = system_root;
  if (os::kWindows) {
    const std::string windows = env_path("SystemRoot");
    settings.windows_folders = {windows + "/System32", windows + "/System", windows, "."};
    settings.library_path = env_paths("PATH");
    return settings;
  }
  const std::string library_path = env("LD_LIBRARY_PATH");
  if (!library_path.empty()) settings.library_path = split(library_path, ":;");
  settings.preload = split_list(env("LD_PRELOAD"), ": ");
  settings.cache = read_text(system_root + "/etc/ld.so.cache");
  return settings;
}

Loader::Loader(const LoaderSettings& settings, const std::string& path, const Binary& program)
    : settings_(settings) {
  objects_.push_back(
      {file_name(path), path, SearchRule::FullPath, "", 0, parent_path(real_path(path)), program});
  if (!is_windows()) {
    for (const std::string& name : settings.preload) {
      if (!find(name, 0).path.empty()) add(name, 0);  // One that is missing is ignored.
    }
  }
  load_needs();
}

size_t Loader::index_of(const std::string& name) const {
  for (size_t i = 0; i < objects_.size(); ++i) {
    const LoadedObject& object = objects_[i];
    const bool matches = is_windows()
                             ? lower(file_name(object.name)) == lower(name)
                             : (i > 0 && object.name == name) || object.binary.soname == name;
    if (matches && !object.path.empty()) return i;
  }
  return objects_.size();
}

std::string Loader::expand(const std::string& entry, size_t owner) const {
  const std::string lib = default_folders(settings_.system_root, objects_[0].binary.cpu)[0].substr(
      settings_.system_root.size() + 1);
  std::string folder = replace_all(replace_all(entry, "${LIB}", lib), "$LIB", lib);
  folder =
      replace_all(replace_all(folder, "${ORIGIN}", "$ORIGIN"), "$ORIGIN", objects_[owner].origin);
  while (folder.size() > 1 && folder.back() == '/') folder.pop_back();
  return folder.empty() ? "." : folder;
}

bool Loader::try_file(const std::string& path, SearchRule rule, LoadedObject& object) const {
  if (!is_file(path)) return false;
  const Binary binary = read_binary(path);
  // The loader passes over another CPU's file, but stops at a damaged one.
  if (!binary.cpu.empty() && binary.cpu != objects_[0].binary.cpu) return false;
  object.origin = parent_path(path);
  // Only the file system can tell where ".." leads after a link.
  object.path = contains(path, "..") ? real_path(object.origin) + "/" + file_name(path)
                                     : normalize_path(path);
  object.rule = rule;
  object.binary = binary;
  return true;
}

bool Loader::try_folders(const Strings& entries, size_t owner, SearchRule rule,
                         LoadedObject& object) const {
  for (const std::string& entry : entries) {
    const std::string path =
        is_windows() ? dll_in(entry, object.name) : expand(entry, owner) + "/" + object.name;
    if (try_file(path, rule, object)) {
      object.entry = entry;
      return true;
    }
  }
  return false;
}

bool Loader::search_elf(LoadedObject& object) const {
  const Binary& asking = objects_[object.requester].binary;
  // RPATH is inherited from whoever loaded the requester; RUNPATH is not, and turns RPATH off.
  for (size_t at = object.requester; !asking.has_runpath; at = objects_[at].requester) {
    const Binary& owner = objects_[at].binary;
    if (!owner.has_runpath && try_folders(owner.rpath, at, SearchRule::Rpath, object)) return true;
    if (at == 0) break;
  }
  if (try_folders(settings_.library_path, 0, SearchRule::LibraryPath, object) ||
      try_folders(asking.runpath, object.requester, SearchRule::Runpath, object) ||
      try_folders(settings_.extra_folders, 0, SearchRule::ExtraFolder, object)) {
    return true;
  }
  const Strings defaults = default_folders(settings_.system_root, objects_[0].binary.cpu);
  for (const std::string& cached : look_up_in_loader_cache(settings_.cache, object.name)) {
    const std::string path = settings_.system_root + cached;
    if (asking.no_default_folders && has(defaults, parent_path(path))) continue;
    if (try_file(path, SearchRule::Cache, object)) return true;
  }
  return !asking.no_default_folders && try_folders(defaults, 0, SearchRule::DefaultFolder, object);
}

bool Loader::search_windows(LoadedObject& object) const {
  return try_folders({objects_[0].origin}, 0, SearchRule::ProgramFolder, object) ||
         try_folders(settings_.extra_folders, 0, SearchRule::ExtraFolder, object) ||
         try_folders(settings_.windows_folders, 0, SearchRule::WindowsFolder, object) ||
         (os::kWindows && try_folders(settings_.library_path, 0, SearchRule::Path, object));
}

LoadedObject Loader::find(const std::string& name, size_t requester) const {
  const size_t loaded = index_of(name);
  if (loaded < objects_.size()) return objects_[loaded];
  LoadedObject object;
  object.name = name;
  object.requester = requester;
  if (contains(name, "/")) {
    try_file(expand(name, requester), SearchRule::FullPath, object);
  } else if (is_windows()) {
    search_windows(object);
  } else {
    search_elf(object);
  }
  return object;
}

size_t Loader::add(const std::string& name, size_t requester) {
  const size_t loaded = index_of(name);
  if (loaded < objects_.size()) return loaded;
  const LoadedObject object = find(name, requester);
  for (size_t i = 1; i < objects_.size(); ++i) {
    const LoadedObject& other = objects_[i];
    const bool repeated = object.path.empty() || other.path.empty()
                              ? other.name == name && other.path == object.path
                              : same_file(other.path, object.path);
    if (repeated) return i;
  }
  objects_.push_back(object);
  return objects_.size() - 1;
}

void Loader::load_needs() {
  // Breadth first, as glibc does: the order decides which request a shared name is found by.
  for (; expanded_ < objects_.size(); ++expanded_) {
    if (objects_[expanded_].rule == SearchRule::WindowsFolder && objects_[expanded_].entry != ".") {
      continue;  // Windows answers for its own DLLs.
    }
    const Strings needed = objects_[expanded_].binary.needed;
    for (const std::string& name : needed) {
      const bool is_api_set =
          starts_with(lower(name), "api-ms-") || starts_with(lower(name), "ext-ms-");
      if (!is_api_set && objects_.size() < kMaxObjects) add(name, expanded_);
    }
  }
}

size_t Loader::open(const std::string& name, size_t requester) {
  const size_t index = add(name, requester);
  load_needs();
  return index;
}

bool Loader::descends_from(size_t index, size_t ancestor) const {
  while (index != ancestor && index != 0) index = objects_[index].requester;
  return index == ancestor;
}

}  // namespace gpustack
