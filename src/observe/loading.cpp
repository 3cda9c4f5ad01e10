#include "observe/loading.h"

#include <optional>
#include "base/paths.h"
#include "binary/loader_cache.h"
#include "model/toolkit_library_table.h"
#include "observe/library.h"
#include "system/system.h"

namespace gpustack {
namespace {

bool comes_with_the_system(const System& system, const LoadedObject& object) {
  if (starts_with_any(object.name, {"libc.so", "libm.so", "libdl.so", "librt.so", "libpthread.so",
                                    "ld-linux", "ld64.so"}))
    return true;
  if (is_nvidia_library(file_name(object.name))) return false;
  return is_in_system_folder(system, object.path) || object.rule == SearchRule::WindowsFolder;
}

void note_how_found(const LoadedObject& object, LibraryFile& file) {
  file.rule = object.rule;
  file.entry = object.entry;
}

/// Opens the toolkit's libraries that `opener`, a part or with no name the library itself, opens.
void open_late_needs(Loader& loader, size_t requester, const std::string& opener,
                     const Library& library) {
  const int major = library.version().major;
  if (library.cuda().major < 11) return;
  for (const LateFiles& row : library.kind->opens) {
    const std::string wanted =
        row.opener.empty() ? "" : library.kind->part_file(row.opener, major, library.windows);
    if (row.from.major != major || wanted != opener) continue;
    for (const std::string& stem : row.stems) {
      const std::string name =
          toolkit_library_name(stem, Version(library.cuda().major), library.windows);
      if (name.empty()) continue;
      if (row.required || !loader.find(name, requester).path.empty()) loader.open(name, requester);
    }
  }
}

Purpose purpose_of(const LoadedObject& object) {
  if (object.is_delayed) return Purpose::FirstCall;
  if (kind_of_resource(object.name) != nullptr) return Purpose::Resource;
  return contains(object.name, "nvrtc-builtins") ? Purpose::Nvrtc : Purpose::Always;
}

bool is_covered_by_ldconfig(const System& system, const std::string& folder) {
  Strings files = system.entries_starting(system.own("/etc/ld.so.conf.d"), "");
  files.push_back(system.own("/etc/ld.so.conf"));
  for (const std::string& file : files) {
    for (const std::string& line : split_list(system.read_text(file), "\n")) {
      if (is_absolute(line) && system.same_file(system.own(line), folder)) return true;
    }
  }
  return false;
}

/// A driver is there under its SONAME, but the name without a number is asked for, as on WSL.
std::optional<UnmetNeed> missing_driver_link(const Loader& loader, const LoadedObject& object) {
  const std::string driver =
      ends_with(object.name, ".so") ? loader.find(object.name + ".1", 0).path : "";
  if (driver.empty()) return std::nullopt;
  UnmetNeed need;
  need.name = object.name;
  need.needed_by = file_name(loader.objects()[object.requester].name);
  need.found_at = loader.system().first_file({parent_path(driver) + "/" + object.name, driver});
  if (need.found_at == driver) need.real_name = file_name(driver);
  return need;
}

void seek_copy(const Loader& loader, const LoadedObject& object, const Strings& likely_folders,
               UnmetNeed& need) {
  const System& system = loader.system();
  const std::vector<LoadedObject>& objects = loader.objects();
  // A cache whose first entry is gone may list the right copy after it.
  Strings folders = likely_folders;
  if (!objects[object.requester].path.empty())
    prepend(folders, parent_path(system.real_path(objects[object.requester].path)));
  for (const std::string& path :
       look_up_in_loader_cache(loader.settings().cache, object.name, objects[0].binary->cpu))
    if (loader.settings().is_no_part_of_the_system == nullptr)
      folders.push_back(system.own(parent_path(path)));
  look_for_copy(system, folders, need);
}

}  // namespace

bool may_come_with_windows(const Loader& loader, const LoadedObject& object) {
  if (!loader.is_windows() || !object.path.empty() || loader.sees_windows()) return false;
  const Strings& folders = loader.settings().windows_folders;
  if (is_visual_cpp_runtime(object.name))
    return folders.empty() || !loader.system().is_folder(folders[0]);
  return !is_nvidia_library(object.name) && lower(object.name) != "zlibwapi.dll";
}

Binary stand_alone_program(const std::string& cpu, bool windows) {
  Binary program;
  program.format = windows ? Format::Pe : Format::Elf;
  program.cpu = cpu;
  return program;
}

Library load_whole_library(Loader& loader, size_t front, const Library& beside_front) {
  const System& system = loader.system();
  Library loaded = beside_front;
  note_how_found(loader.objects()[front], loaded.file);
  const std::string cpu = loader.objects()[0].binary->cpu;
  std::vector<size_t> indices(loaded.parts.size(), 0);
  // Any part may be the first that is used. Taking the last first lets each part's own search path
  // bring in those that it needs, which is the order in which two copies get mixed.
  std::vector<size_t> order;
  for (size_t i = 0; i < loaded.parts.size(); ++i) {
    // One that this release lacks is asked for by the others, so they are loaded by then.
    order.insert(beside_front.comes_with(loaded.parts[i].name) ? order.begin() : order.end(), i);
  }
  for (const size_t i : order) {
    LibraryFile& part = loaded.parts[i];
    const std::string name = part.name;
    std::string found_as;
    for (const std::string& tried : part_search_names(beside_front, name)) {
      if (found_as.empty() && !loader.find(tried, front).path.empty()) found_as = tried;
    }
    if (found_as.empty()) {
      part = observe_part(system, name, "", cpu, loaded);
      continue;
    }
    indices[i] = loader.open(found_as, front);
    const LoadedObject& object = loader.objects()[indices[i]];
    if (system.real_path(object.path) != part.real_path)
      part = observe_part(system, name, object.path, cpu, loaded);
    note_how_found(object, part);
  }
  open_late_needs(loader, front, "", loaded);
  for (size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] != 0) open_late_needs(loader, indices[i], loaded.parts[i].name, loaded);
  }
  if (loaded.windows && loaded.kind->opens_zlib(loaded.version()))
    loader.open("zlibwapi.dll", front);
  for (const std::string& name : loaded.resources) loader.open(name, front);
  return loaded;
}

void open_builtins(Loader& loader, size_t index) {
  const LoadedObject nvrtc = loader.objects()[index];
  if (nvrtc.path.empty() || stem_of_file(file_name(nvrtc.name)) != "nvrtc") return;
  const std::string start = loader.is_windows() ? "nvrtc-builtins64_" : "libnvrtc-builtins.so.";
  const std::string rest =
      find_version_text(loader.system().bytes(nvrtc.path), nvrtc.binary->constants(), start);
  if (!rest.empty())
    loader.open(start + leading_version(rest).str() + (loader.is_windows() ? ".dll" : ""), index);
}

void look_for_copy(const System& system, const Strings& folders, UnmetNeed& need) {
  for (const std::string& folder : folders) {
    if (!system.is_file(folder + "/" + need.name) || file_name(folder) == "stubs") continue;
    need.found_at = folder + "/" + need.name;
    // ldconfig lists a library under its SONAME.
    need.cache_is_stale = !ends_with(need.name, ".so") && is_covered_by_ldconfig(system, folder);
    return;
  }
  // A file of the same major may lack the link. An unversioned name could mean any major.
  for (const std::string& folder : contains(need.name, ".so.") ? folders : Strings()) {
    need.found_at = system.first_file(system.entries_starting(folder, need.name + "."));
    need.real_name = file_name(need.found_at);
    if (!need.found_at.empty()) return;
  }
}

std::vector<UnmetNeed> unmet_needs(const Loader& loader, size_t first,
                                   const Strings& likely_folders, const Strings& expected) {
  std::vector<UnmetNeed> unmet;
  const std::vector<LoadedObject>& objects = loader.objects();
  for (size_t i = first == 0 ? 1 : first; i < objects.size(); ++i) {
    const LoadedObject& object = objects[i];
    const bool is_met = !object.path.empty() &&
                        (!object.binary->damage.any() || object.rule == SearchRule::WindowsFolder);
    if (is_met || (kind_of_part(object.name) != nullptr &&
                   kind_of_part(objects[object.requester].name) != nullptr))
      continue;
    if (is_driver_library(object.name)) {
      if (const std::optional<UnmetNeed> link = missing_driver_link(loader, object))
        unmet.push_back(*link);
      continue;
    }
    if (may_come_with_windows(loader, object) && !has(expected, lower(object.name))) continue;
    UnmetNeed need;
    need.name = object.name;
    need.needed_by = file_name(objects[object.requester].name);
    need.path = object.path;
    need.purpose = purpose_of(object);
    need.damage = object.binary->damage;
    need.ignores_path = loader.is_windows() && object.opening == Opening::Module;
    need.may_be_on_path = loader.is_windows() && !need.ignores_path && !loader.sees_path();
    if (object.path.empty()) seek_copy(loader, object, likely_folders, need);
    unmet.push_back(need);
  }
  return unmet;
}

std::vector<RuntimeFile> runtime_files(const System& system, const Library& library,
                                       const std::string& cpu, LoaderSettings settings,
                                       const Strings& folders) {
  if (library.is_static || ends_with(library.file.path, ".lib")) return {};
  // What the user's shell adds must not displace the chosen files.
  settings.extra_folders = {parent_path(library.file.path), parent_path(library.file.real_path)};
  append(settings.extra_folders, folders);
  append(settings.extra_folders, settings.library_path);
  settings.library_path.clear();
  settings.preload.clear();
  Loader loader(system, settings, "", stand_alone_program(cpu, library.windows));
  // Another release's part must not be shipped in place of one that this release lacks.
  Library own = library;
  erase_if(own.parts, [](const LibraryFile& part) { return part.path.empty(); });
  load_whole_library(loader, loader.open(library.file.path, 0), own);
  for (const std::string& path : library.components) loader.open(path, 0);

  for (size_t i = 1; i < loader.objects().size(); ++i) open_builtins_beside(loader, i);
  return files_to_ship(loader);
}

void open_builtins_beside(Loader& loader, size_t index) {
  const std::string path = loader.objects()[index].path;
  if (stem_of_file(file_name(path)) != "nvrtc") return;
  const bool windows = loader.is_windows();
  const std::string real = loader.system().real_path(path);
  const Version release = leading_version(line_after(file_name(real), ".so."));
  for (const std::string& builtins : loader.system().entries_starting(
           parent_path(real), windows ? "nvrtc-builtins64_" : "libnvrtc-builtins.so.")) {
    const Version number = parse_version(line_after(file_name(builtins), ".so."));
    if (windows ||
        (number.parts == 2 && (release == Version(11, 2) || compare_known(number, release) == 0)))
      loader.open(builtins, index);
  }
}

std::vector<RuntimeFile> files_to_ship(const Loader& loader) {
  std::vector<RuntimeFile> files;
  for (const LoadedObject& object : loader.objects()) {
    if (object.path.empty() || object.binary->format == Format::Unknown ||
        is_driver_library(file_name(object.name)) || contains(object.path, "/stubs/") ||
        comes_with_the_system(loader.system(), object)) {
      continue;
    }
    const bool has_soname =
        starts_with(object.binary->soname, "lib") && contains(object.binary->soname, ".so");
    files.push_back({has_soname ? object.binary->soname : file_name(object.path),
                     loader.system().real_path(object.path)});
  }
  return files;
}

}  // namespace gpustack
