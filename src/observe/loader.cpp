#include "observe/loader.h"

#include "base/paths.h"
#include "binary/loader_cache.h"

namespace gpustack {
namespace {

/// Debian's family and the others build different directories into the loader.
Strings default_folders(const System& system, const std::string& cpu) {
  const std::string multiarch = "/lib/" + triplet_of(cpu);
  if (!system.is_folder(system.own("/usr" + multiarch)))
    return {system.own("/lib64"), system.own("/usr/lib64")};
  return {system.own(multiarch), system.own("/usr" + multiarch), system.own("/lib"),
          system.own("/usr/lib")};
}

/// By its newest symbol version, which may be a release behind.
Version glibc_in(const System& system, const Strings& folders) {
  for (const std::string& folder : folders) {
    const std::string path = folder + "/libc.so.6";
    if (!system.is_file(path)) continue;
    Version newest;
    for (const std::string& name : system.binary(path).defined_versions) {
      const Version version = parse_version(line_after(name, "GLIBC_")).release();
      if (version > newest) newest = version;
    }
    return newest;
  }
  return {};
}

/// glibc-hwcaps came in 2.33, and the older scheme went in 2.37.
Strings hardware_subfolders(const LoaderSettings& settings, const Version& glibc,
                            const std::string& cpu) {
  Strings subfolders;
  for (const std::string& level : settings.hardware_levels) {
    if (glibc >= Version(2, 33) && cpu == "x86_64") subfolders.push_back("glibc-hwcaps/" + level);
  }
  if (glibc.known() && glibc < Version(2, 37)) {
    append(subfolders, {"tls/" + cpu, "tls"});
    if (!settings.platform.empty()) subfolders.push_back(settings.platform);
    add_unique(subfolders, cpu);
  }
  return subfolders;
}

}  // namespace

bool is_in_system_folder(const System& system, const std::string& path) {
  return any_of(Strings{"/lib", "/lib64", "/usr/lib", "/usr/lib64"},
                [&](const std::string& top) { return is_within(path, system.own(top)); });
}

LoaderSettings loader_settings(const System& system) {
  LoaderSettings settings;
  if (system.is_windows()) {
    const std::string windows = system.env_path("SystemRoot");
    if (!windows.empty())
      settings.windows_folders = {windows + "/System32", windows + "/System", windows, "."};
    settings.library_path = system.env_paths("PATH");
    return settings;
  }
  const std::string library_path = system.env("LD_LIBRARY_PATH");
  if (!library_path.empty()) settings.library_path = split(library_path, ":;");
  settings.preload = split_list(system.env("LD_PRELOAD"), ": ");
  settings.cache = system.read_text(system.own("/etc/ld.so.cache"));
  // An image may run on any processor of its kind, so glibc-hwcaps does not count there.
  if (!system.is_rooted()) settings.hardware_levels = os::hardware_levels();
  settings.platform = system.cpu() == os::cpu() ? os::loader_platform() : system.cpu();
  return settings;
}

std::string LoadedObject::own_name() const {
  return binary->soname.empty() ? file_name(name) : binary->soname;
}

LibraryFile LoadedObject::as_file(const System& system) const {
  LibraryFile file;
  file.name = own_name();
  file.path = path;
  file.real_path = system.real_path(path);
  file.rule = rule;
  file.entry = entry;
  return file;
}

Loader::Loader(System system, const LoaderSettings& settings, const std::string& path,
               Binary program)
    : system_(std::move(system)),
      program_(std::make_shared<const Binary>(std::move(program))),
      settings_(settings) {
  objects_.push_back({file_name(path), path, SearchRule::FullPath, "", 0,
                      parent_path(system_.real_path(path)), program_.get()});
  if (!path.empty() && (is_windows() || !program_->soname.empty()))
    remember(is_windows() ? lower(file_name(path)) : program_->soname, 0);
  if (!is_windows()) {
    default_folders_ = default_folders(system_, program_->cpu);
    glibc_ = glibc_in(system_, default_folders_);
    subfolders_ = hardware_subfolders(settings, glibc_, program_->cpu);
    for (const std::string& name : settings.preload) {
      if (find(name, 0).path.empty()) continue;  // One that is missing is ignored.
      LoadedObject& object = objects_[add(request(name, 0, Opening::Global))];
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
    const std::string lib = default_folders_[0].substr(system_.own("").size() + 1);
    const Variables tokens{
        {"LIB", lib}, {"PLATFORM", settings_.platform}, {"ORIGIN", objects_[owner].origin}};
    for (const auto& [token, value] : tokens)
      folder =
          replace_all(replace_all(folder, "${" + token + "}", "$" + token), "$" + token, value);
  }
  while (folder.size() > 1 && folder.back() == '/') folder.pop_back();
  return folder.empty() ? "." : folder;
}

bool Loader::counts(const std::string& folder, const std::string& name) const {
  if (settings_.is_no_part_of_the_system == nullptr ||
      (!settings_.own_root.empty() && is_within(folder, settings_.own_root)))
    return true;
  return (has(settings_.windows_folders, folder) || is_in_system_folder(system_, folder)) &&
         !settings_.is_no_part_of_the_system(name);
}

bool Loader::try_file(const std::string& path, SearchRule rule, LoadedObject& object) const {
  if (!system_.is_file(path)) return false;
  // Only the file system can tell where ".." leads after a link.
  const std::string plain = contains(path, "..")
                                ? system_.real_path(parent_path(path)) + "/" + file_name(path)
                                : normalize_path(path);
  const Binary& binary = system_.binary(plain);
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
    if (!system_.is_folder(folder) ||
        (!contains(entry, "ORIGIN") && rule != SearchRule::ProgramFolder &&
         rule != SearchRule::OwnFolder && !counts(folder, object.name)))
      continue;
    const auto holds_it = [&](const std::string& below) {
      return system_.is_folder(folder + "/" + below) &&
             try_file(folder + "/" + below + "/" + object.name, rule, object);
    };
    if (any_of(subfolders_, holds_it) || try_file(folder + "/" + object.name, rule, object)) {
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
    const std::string below = file_name(parent_path(path));
    const bool is_for_others = contains(path, "/glibc-hwcaps/") ||
                               (has({"haswell", "xeon_phi"}, below) && !has(subfolders_, below));
    if (best.empty() && !is_for_others) best = path;
  }
  const std::string path = system_.own(best);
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
          try_folders(default_folders_, 0, SearchRule::DefaultFolder, object)) ||
         // The loader itself is there before any search.
         (starts_with(object.name, "ld-linux") &&
          try_folders({system_.own("/lib64"), system_.own("/lib")}, 0, SearchRule::DefaultFolder,
                      object));
}

bool Loader::sees_windows() const {
  return !settings_.windows_folders.empty() &&
         system_.is_file(settings_.windows_folders[0] + "/kernel32.dll");
}

bool Loader::sees_path() const {
  return system_.is_windows() && system_.variable("PATH") &&
         all_of(settings_.library_path, [&](const std::string& entry) {
           return entry.find(':') != 1 || starts_with(lower(entry), "c:/windows") ||
                  system_.is_folder("C:/");
         });
}

bool Loader::search_windows(LoadedObject& object) const {
  const auto tries = [&](const Strings& folders, SearchRule rule) {
    return try_folders(folders, 0, rule, object);
  };
  const bool was_opened = object.root != 0 && object.opening != Opening::Plain;
  const Strings& windows = settings_.windows_folders;
  if ((was_opened && object.root < objects_.size() &&
       tries({objects_[object.root].origin}, SearchRule::OwnFolder)) ||
      (!objects_[0].path.empty() && tries({objects_[0].origin}, SearchRule::ProgramFolder)) ||
      (was_opened && tries(settings_.dll_folders, SearchRule::DllFolder)) ||
      tries(settings_.extra_folders, SearchRule::ExtraFolder))
    return true;
  if (object.opening == Opening::Module)
    return !windows.empty() && tries({windows[0]}, SearchRule::WindowsFolder);
  return tries(windows, SearchRule::WindowsFolder) ||
         (system_.is_windows() && tries(settings_.library_path, SearchRule::Path));
}

/// A file that is opened starts anew: what it needs is not sought along its opener's RPATH.
LoadedObject Loader::request(const std::string& name, size_t requester, Opening opening) const {
  LoadedObject wanted;
  wanted.name = name;
  wanted.requester = requester;
  wanted.root = objects_.size();
  wanted.opening = opening;
  return wanted;
}

LoadedObject Loader::search(LoadedObject wanted) const {
  if (contains(wanted.name, "/")) {
    try_file(expand(wanted.name, wanted.requester), SearchRule::FullPath, wanted);
  } else if (is_windows()) {
    search_windows(wanted);
  } else {
    search_elf(wanted);
  }
  return wanted;
}

LoadedObject Loader::find(const std::string& name, size_t requester) const {
  const size_t loaded = index_of(name);
  return loaded < objects_.size() ? objects_[loaded]
                                  : search(request(name, requester, Opening::Plain));
}

size_t Loader::add(const LoadedObject& wanted) {
  const std::string& name = wanted.name;
  const size_t loaded = index_of(name);
  if (loaded < objects_.size()) return loaded;
  const LoadedObject object = search(wanted);
  // A file that is reached under a second name is not loaded again.
  const std::string key = object.path.empty() ? "?" + name : system_.real_path(object.path);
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
        const LoadedObject& asking = objects_[expanded_];
        // Windows loads a delayed DLL with a plain LoadLibrary().
        LoadedObject wanted =
            request(name, expanded_, names == &binary.needed ? asking.opening : Opening::Plain);
        wanted.root = asking.root;
        wanted.rpath_owner = binary.rpath.empty() ? asking.rpath_owner : expanded_;
        const size_t index = add(wanted);
        const bool is_delayed = names == &binary.delay_needed || objects_[expanded_].is_delayed;
        objects_[index].is_delayed = is_delayed && (index == before || objects_[index].is_delayed);
        objects_[expanded_].needs.push_back(index);
      }
    }
  }
}

size_t Loader::open(const std::string& name, size_t requester, Opening opening) {
  if (requester == 0) opened_.emplace_back(name, opening);
  const size_t index = add(request(name, requester, opening));
  load_needs();
  return index;
}

Loader Loader::without_library_path() const {
  LoaderSettings settings = settings_;
  settings.library_path.clear();
  settings.preload.clear();
  Loader unaided(system_, settings, objects_[0].path, *program_);
  for (const auto& [name, opening] : opened_) unaided.open(name, 0, opening);
  return unaided;
}

}  // namespace gpustack
