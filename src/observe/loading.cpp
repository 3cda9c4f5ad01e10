#include "observe/loading.h"

#include "base/files.h"
#include "base/paths.h"
#include "observe/library.h"

namespace gpustack {
namespace {

bool is_cudnn_part(const std::string& name) {
  return starts_with(name, "libcudnn_") || starts_with(lower(name), "cudnn_");
}

bool comes_with_the_system(const LoadedObject& object, const std::string& system_root) {
  for (const char* part :
       {"libc.so", "libm.so", "libdl.so", "librt.so", "libpthread.so", "ld-linux", "ld64.so"}) {
    if (starts_with(object.name, part)) return true;
  }
  if (is_nvidia_library(object.name)) return false;
  for (const char* folder : {"/lib", "/lib64", "/usr/lib", "/usr/lib64"}) {
    if (is_within(object.path, system_root + folder)) return true;
  }
  return object.rule == SearchRule::WindowsFolder;
}

void note_how_found(const LoadedObject& object, LibraryFile& file) {
  file.rule = describe(object.rule);
  file.entry = object.entry;
}

/// Opens cuBLASLt and NVRTC from the part that holds the engines, whose search path counts.
void open_late_needs(Loader& loader, size_t requester, const Library& library) {
  for (const LateNeed& need :
       cudnn_late_needs(library.version().major, library.cuda().major, library.windows)) {
    if (need.required || !loader.find(need.name, requester).path.empty())
      loader.open(need.name, requester);
  }
}

bool is_covered_by_ldconfig(const std::string& folder, const std::string& system_root) {
  Strings files = entries_starting(system_root + "/etc/ld.so.conf.d", "");
  files.push_back(system_root + "/etc/ld.so.conf");
  for (const std::string& file : files) {
    for (const std::string& line : split_list(read_text(file), "\n")) {
      if (is_absolute(line) && same_file(system_root + line, folder)) return true;
    }
  }
  return false;
}

}  // namespace

std::string host_cpu() {
#if defined(__aarch64__) || defined(_M_ARM64)
  return "aarch64";
#elif defined(__powerpc64__)
  return "ppc64le";
#else
  return "x86_64";
#endif
}

Binary stand_alone_program(const std::string& cpu, bool windows) {
  Binary program;
  program.format = windows ? Format::Pe : Format::Elf;
  program.cpu = cpu;
  return program;
}

bool is_driver_library(const std::string& name) {
  return starts_with(name, "libcuda.so") || starts_with(name, "libnvidia-") ||
         lower(name) == "nvcuda.dll" || lower(name) == "nvml.dll";
}

Library load_whole_library(Loader& loader, size_t front, const Library& beside_front) {
  Library loaded = beside_front;
  note_how_found(loader.objects()[front], loaded.file);
  const std::string cpu = loader.objects()[0].binary.cpu;
  size_t engines = front;
  for (LibraryFile& part : loaded.parts) {
    const std::string name = part.name;
    std::string found_as;
    for (const std::string& tried : part_search_names(beside_front, name)) {
      if (found_as.empty() && !loader.find(tried, front).path.empty()) found_as = tried;
    }
    if (found_as.empty()) {
      part = observe_part(name, "", cpu, loaded);
      continue;
    }
    const size_t index = loader.open(found_as, front);
    const LoadedObject& object = loader.objects()[index];
    if (real_path(object.path) != part.real_path)
      part = observe_part(name, object.path, cpu, loaded);
    note_how_found(object, part);
    if (contains(name, "engines_precompiled") || contains(name, "ops_infer")) engines = index;
  }
  if (engines != front) open_late_needs(loader, engines, loaded);
  return loaded;
}

void look_for_copy(const Strings& folders, const std::string& system_root, UnmetNeed& need) {
  for (const std::string& folder : folders) {
    if (!is_file(folder + "/" + need.name)) continue;
    need.found_at = folder + "/" + need.name;
    need.cache_is_stale = is_covered_by_ldconfig(folder, system_root);
    return;
  }
  // A file of the same major may lack the link. An unversioned name could mean any major.
  for (const std::string& folder : contains(need.name, ".so.") ? folders : Strings()) {
    need.found_at = first_file(entries_starting(folder, need.name + "."));
    need.real_name = file_name(need.found_at);
    if (!need.found_at.empty()) return;
  }
}

std::vector<UnmetNeed> unmet_needs(const Loader& loader, size_t ancestor,
                                   const Strings& likely_folders) {
  std::vector<UnmetNeed> unmet;
  const std::vector<LoadedObject>& objects = loader.objects();
  for (size_t i = 1; i < objects.size(); ++i) {
    const LoadedObject& object = objects[i];
    const bool is_met = !object.path.empty() && object.binary.damage.empty();
    if (is_met || !loader.descends_from(i, ancestor)) continue;
    if (is_driver_library(object.name) ||
        (is_cudnn_part(object.name) && is_cudnn_part(objects[object.requester].name)))
      continue;
    // From another system, Windows' own DLLs cannot be seen.
    if (loader.is_windows() && !os::kWindows && !is_nvidia_library(object.name)) continue;
    UnmetNeed need;
    need.name = object.name;
    need.needed_by = file_name(objects[object.requester].name);
    need.path = object.path;
    need.damage = object.binary.damage;
    if (object.path.empty()) look_for_copy(likely_folders, loader.settings().system_root, need);
    unmet.push_back(need);
  }
  return unmet;
}

std::vector<RuntimeFile> runtime_files(const Library& library, const std::string& cpu,
                                       LoaderSettings settings, const Strings& folders) {
  std::vector<RuntimeFile> files;
  if (library.is_static || ends_with(library.file.path, ".lib")) return files;
  // What the user's shell adds must not displace the chosen files.
  settings.extra_folders = {parent_path(library.file.path), parent_path(library.file.real_path)};
  append(settings.extra_folders, folders);
  append(settings.extra_folders, settings.library_path);
  settings.library_path.clear();
  settings.preload.clear();
  Loader loader(settings, "", stand_alone_program(cpu, library.windows));
  load_whole_library(loader, loader.open(library.file.path, 0), library);

  for (const LoadedObject& object : loader.objects()) {
    if (object.rule == SearchRule::NotFound || object.binary.format == Format::Unknown ||
        object.path.empty() || is_driver_library(object.name) || contains(object.path, "/stubs/") ||
        comes_with_the_system(object, settings.system_root)) {
      continue;
    }
    const bool has_soname = !library.windows && !object.binary.soname.empty();
    const std::string path = real_path(object.path);
    files.push_back({has_soname ? object.binary.soname : file_name(object.path), path});
    // NVRTC in turn opens its built-in headers by name.
    if (!contains(object.name, "nvrtc") || contains(object.name, "builtins")) continue;
    for (const std::string& builtins : entries_starting(
             parent_path(path), library.windows ? "nvrtc-builtins64_" : "libnvrtc-builtins.so.")) {
      if (library.windows || parse_version(line_after(file_name(builtins), ".so.")).parts == 2) {
        files.push_back({file_name(builtins), real_path(builtins)});
      }
    }
  }
  return files;
}

}  // namespace gpustack
