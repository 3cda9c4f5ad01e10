#include "binary/loader.h"

#include "base/files.h"
#include "base/paths.h"
#include "binary/loader_cache.h"

namespace gpustack {
namespace {

std::string multiarch_name(const std::string& cpu) {
  return (cpu == "ppc64le" ? "powerpc64le" : cpu) + "-linux-gnu";
}

/// Debian's family and the others build different directories into the loader.
Strings default_folders(const std::string& root, const std::string& cpu) {
  const std::string multiarch = multiarch_name(cpu);
  if (!is_folder(root + "/usr/lib/" + multiarch)) return {root + "/lib64", root + "/usr/lib64"};
  return {root + "/lib/" + multiarch, root + "/usr/lib/" + multiarch, root + "/lib",
          root + "/usr/lib"};
}

/// By its newest symbol version, which may be a release behind.
Version glibc_in(const Strings& folders) {
  for (const std::string& folder : folders) {
    const std::string path = folder + "/libc.so.6";
    if (!is_file(path)) continue;
    Version newest;
    for (const std::string& name : known_binary(path).defined_versions) {
      const Version version = parse_version(line_after(name, "GLIBC_")).release();
      if (version > newest) newest = version;
    }
    return newest;
  }
  return {};
}

Strings hardware_levels() {
  Strings levels;
#if defined(__x86_64__) && defined(__GNUC__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vl"))
    add_unique(levels, "x86-64-v4");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    add_unique(levels, "x86-64-v3");
  if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"))
    add_unique(levels, "x86-64-v2");
#endif
  return levels;
}

/// glibc-hwcaps came in 2.33, and the older scheme went in 2.37.
Strings hardware_subfolders(const Strings& levels, const Version& glibc, const std::string& cpu) {
  Strings subfolders;
  for (const std::string& level : levels) {
    if (glibc >= Version(2, 33) && cpu == "x86_64") subfolders.push_back("glibc-hwcaps/" + level);
  }
  if (glibc.known() && glibc < Version(2, 37)) append(subfolders, {"tls/" + cpu, "tls", cpu});
  return subfolders;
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

/// By path, and under a number for each program that a loader has started.
std::map<std::string, Binary>& binaries() {
  static std::map<std::string, Binary> known;
  return known;
}

const Binary& keep(const std::string& key, Binary binary) {
  return binaries().emplace(key, std::move(binary)).first->second;
}

/// A program that is made up has no file, and must outlive every loader that is copied from its
/// own. No path starts with a zero byte.
const Binary* kept(Binary program) {
  return &keep('\0' + std::to_string(binaries().size()), std::move(program));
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
  settings.hardware_levels = hardware_levels();
  return settings;
}

const Binary& known_binary(const std::string& path) {
  static const Binary none;
  if (path.empty()) return none;
  const auto found = binaries().find(path);
  return found != binaries().end() ? found->second : keep(path, read_binary(path));
}

Loader::Loader(const LoaderSettings& settings, const std::string& path, Binary program)
    : Loader(settings, path, kept(std::move(program))) {}

Loader::Loader(const LoaderSettings& settings, const std::string& path, const Binary* binary)
    : settings_(settings) {
  const Binary& program = *binary;
  objects_.push_back(
      {file_name(path), path, SearchRule::FullPath, "", 0, parent_path(real_path(path)), binary});
  if (!path.empty() && (is_windows() || !program.soname.empty()))
    remember(is_windows() ? lower(file_name(path)) : program.soname, 0);
  if (!is_windows()) {
    default_folders_ = default_folders(settings.system_root, program.cpu);
    glibc_ = glibc_in(default_folders_);
    subfolders_ = hardware_subfolders(settings.hardware_levels, glibc_, program.cpu);
    for (const std::string& name : settings.preload) {
      if (find(name, 0).path.empty()) continue;  // One that is missing is ignored.
      LoadedObject& object = objects_[add(name, 0)];
      object.rule = SearchRule::Preload;
      object.entry = name;
    }
  }
  load_needs();
}

size_t Loader::index_of(const std::string& name) const {
  const auto found = index_.find(is_windows() ? lower(name) : name);
  return found == index_.end() ? objects_.size() : found->second;
}

size_t Loader::remember(const std::string& key, size_t index) {
  return index_.emplace(key, index).first->second;
}

std::string Loader::expand(const std::string& entry, size_t owner) const {
  std::string folder = entry;
  if (contains(entry, "$") && !is_windows()) {
    const std::string lib = default_folders_[0].substr(settings_.system_root.size() + 1);
    folder = replace_all(replace_all(entry, "${LIB}", lib), "$LIB", lib);
    folder =
        replace_all(replace_all(folder, "${ORIGIN}", "$ORIGIN"), "$ORIGIN", objects_[owner].origin);
  }
  while (folder.size() > 1 && folder.back() == '/') folder.pop_back();
  return folder.empty() ? "." : folder;
}

bool Loader::counts(const std::string& folder, const std::string& name) const {
  if (settings_.is_no_part_of_the_system == nullptr ||
      (!settings_.own_root.empty() && is_within(folder, settings_.own_root)))
    return true;
  bool is_systems = has(settings_.windows_folders, folder);
  for (const char* top : {"/lib", "/lib64", "/usr/lib", "/usr/lib64"})
    is_systems = is_systems || is_within(folder, settings_.system_root + top);
  return is_systems && !settings_.is_no_part_of_the_system(name);
}

bool Loader::try_file(const std::string& path, SearchRule rule, LoadedObject& object) const {
  if (!is_file(path)) return false;
  // Only the file system can tell where ".." leads after a link.
  const std::string plain = contains(path, "..")
                                ? real_path(parent_path(path)) + "/" + file_name(path)
                                : normalize_path(path);
  const Binary& binary = known_binary(plain);
  // The loader passes over another CPU's file, but stops at a damaged one.
  if (!binary.cpu.empty() && binary.cpu != objects_[0].binary->cpu) return false;
  object.origin = parent_path(plain);
  object.path = plain;
  object.rule = rule;
  object.binary = &binary;
  return true;
}

bool Loader::try_folders(const Strings& entries, size_t owner, SearchRule rule,
                         LoadedObject& object) const {
  for (const std::string& entry : entries) {
    const std::string folder = expand(entry, owner);
    if (!is_folder(folder) || (!contains(entry, "ORIGIN") && rule != SearchRule::ProgramFolder &&
                               !counts(folder, object.name)))
      continue;
    bool found = false;
    for (const std::string& below : subfolders_) {
      found = found || (is_folder(folder + "/" + below) &&
                        try_file(folder + "/" + below + "/" + object.name, rule, object));
    }
    if (found || try_file(is_windows() ? dll_in(entry, object.name) : folder + "/" + object.name,
                          rule, object)) {
      object.entry = entry;
      return true;
    }
  }
  return false;
}

bool Loader::try_cache(LoadedObject& object) const {
  const Binary& asking = *objects_[object.requester].binary;
  const Strings cached =
      look_up_in_loader_cache(settings_.cache, object.name, objects_[0].binary->cpu);
  // The loader picks one entry, and does not go on to the next when that file is gone.
  std::string best;
  for (const std::string& below : subfolders_) {
    for (const std::string& path : cached) {
      if (best.empty() && ends_with(parent_path(path), "/" + below) && contains(below, "hwcaps"))
        best = path;
    }
  }
  for (const std::string& path : cached) {
    if (best.empty() && !contains(path, "/glibc-hwcaps/")) best = path;
  }
  const std::string path = settings_.system_root + best;
  if (best.empty() || (asking.no_default_folders && has(default_folders_, parent_path(path))))
    return false;
  return counts(parent_path(path), object.name) && try_file(path, SearchRule::Cache, object);
}

bool Loader::search_elf(LoadedObject& object) const {
  const Binary& asking = *objects_[object.requester].binary;
  // RPATH is inherited from whoever loaded the requester; RUNPATH is not, and turns RPATH off.
  for (size_t at = object.requester; !asking.has_runpath; at = objects_[at].rpath_owner) {
    const Binary& owner = *objects_[at].binary;
    if (!owner.has_runpath && try_folders(owner.rpath, at, SearchRule::Rpath, object)) return true;
    if (at == 0) break;
  }
  return try_folders(settings_.library_path, 0, SearchRule::LibraryPath, object) ||
         try_folders(asking.runpath, object.requester, SearchRule::Runpath, object) ||
         try_folders(settings_.extra_folders, 0, SearchRule::ExtraFolder, object) ||
         try_cache(object) ||
         (!asking.no_default_folders &&
          try_folders(default_folders_, 0, SearchRule::DefaultFolder, object));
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
  object.rpath_owner =
      objects_[requester].binary->rpath.empty() ? objects_[requester].rpath_owner : requester;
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
  // A file that is reached under a second name is not loaded again.
  const std::string key = object.path.empty() ? "?" + name : real_path(object.path);
  const size_t index = remember(key, objects_.size());
  if (index == objects_.size()) objects_.push_back(object);
  if (object.path.empty()) return index;
  remember(is_windows() ? lower(file_name(name)) : name, index);
  if (!is_windows() && !object.binary->soname.empty()) remember(object.binary->soname, index);
  return index;
}

void Loader::load_needs() {
  // Breadth first, as glibc does: the order decides which request a shared name is found by.
  for (; expanded_ < objects_.size(); ++expanded_) {
    if (objects_[expanded_].rule == SearchRule::WindowsFolder && objects_[expanded_].entry != ".") {
      continue;  // Windows answers for its own DLLs.
    }
    const Binary& binary = *objects_[expanded_].binary;
    for (const Strings* names : {&binary.needed, &binary.delay_needed}) {
      for (const std::string& name : *names) {
        const bool is_api_set =
            starts_with(lower(name), "api-ms-") || starts_with(lower(name), "ext-ms-");
        if (is_api_set || objects_.size() >= kMaxObjects) continue;
        const size_t before = objects_.size();
        const size_t index = add(name, expanded_);
        const bool is_delayed = names == &binary.delay_needed || objects_[expanded_].is_delayed;
        objects_[index].is_delayed = is_delayed && (index == before || objects_[index].is_delayed);
        objects_[expanded_].needs.push_back(index);
      }
    }
  }
}

size_t Loader::open(const std::string& name, size_t requester) {
  if (requester == 0) opened_.push_back(name);
  const size_t index = add(name, requester);
  load_needs();
  return index;
}

Loader Loader::without_library_path() const {
  LoaderSettings settings = settings_;
  settings.library_path.clear();
  settings.preload.clear();
  Loader unaided(settings, objects_[0].path, objects_[0].binary);
  for (const std::string& name : opened_) unaided.open(name, 0);
  return unaided;
}

}  // namespace gpustack
