#include "program/workload.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "observe/families.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "rules/fixes.h"
#include "system/system.h"

namespace gpustack {
namespace {

/// The copy that the workload's own search path leads to, were LD_LIBRARY_PATH empty.
std::string own_copy(const Loader& loader, const LoadedObject& object, const Strings& own_folders) {
  Loader unaided = loader.without_library_path();
  const size_t requester = unaided.open(loader.objects()[object.requester].path, 0);
  const LoadedObject found =
      unaided.find(file_name(object.name), object.requester == 0 ? 0 : requester);
  if (found.rule == SearchRule::Rpath || found.rule == SearchRule::Runpath) return found.path;
  Strings paths;
  for (const std::string& folder : own_folders) paths.push_back(folder + "/" + object.own_name());
  return loader.system().first_file(paths);
}

LibraryUse observe_use(Loader& loader, size_t index, const LibraryKind& kind,
                       const Strings& own_folders, const Strings& likely) {
  const System& system = loader.system();
  const LoadedObject object = loader.objects()[index];
  const std::string cpu = loader.objects()[0].binary->cpu;
  Library found = observe_library(system, kind, object.path, cpu);
  // Whoever opens it by another name has no use for the link.
  if (index != 0) found.lacks_soname_link = false;
  const auto is_absent = [](const LibraryFile& part) { return part.path.empty(); };
  const bool is_in_a_whole_copy = any_of(framework_table(true), [&](const FrameworkRow& row) {
    return row.does(kBundlesCudnn) && contains(object.path, std::string("/") + row.name + "/");
  });
  const bool is_alone = !found.parts.empty() &&
                        (contains(object.own_name(), "-") ||
                         (found.windows && is_in_wheel(object.path) &&
                          !contains(object.path, "/nvidia/") && !is_in_a_whole_copy)) &&
                        all_of(found.parts, is_absent);
  // A wheel that bundles only the front library counts on any release of that major for the parts.
  if (is_alone) found.file.version = Version(found.file.version.major);
  const std::string own = index == 0 || is_alone ? "" : own_copy(loader, object, own_folders);
  const bool is_own = own.empty() || system.same_file(own, object.path);
  LibraryUse use{is_own ? found : observe_library(system, kind, own, cpu),
                 load_whole_library(loader, index, found)};
  // On Windows the front library does not look for its parts beside itself.
  if (found.windows && count_if(use.loaded.parts, is_absent) > count_if(found.parts, is_absent))
    use.parts_at = parent_path(object.path);
  if (is_alone) {
    use.meant = use.loaded;
    use.is_front_alone = true;
  }
  // Windows' users copy the one DLL that the error named, and leave its parts where they were.
  if ((is_alone || found.windows) && use.parts_at.empty() && !use.loaded.parts.empty() &&
      is_absent(use.loaded.parts[0])) {
    UnmetNeed part;
    part.name = use.loaded.parts[0].name;
    look_for_copy(system, likely, part);
    if (!part.found_at.empty()) use.parts_at = parent_path(part.found_at);
  }
  return use;
}

LoadedFile observe_loaded_file(const Loader& loader, const LoadedObject& object, bool is_optional,
                               Workload& workload) {
  LoadedFile file;
  file.name = file_name(object.name);
  file.path = object.path;
  file.rule = object.rule;
  file.needed_by = file_name(loader.objects()[object.requester].name);
  file.is_optional = is_optional;
  file.wants_executable_stack = object.binary->has_executable_stack;
  const bool is_unseen = may_come_with_windows(loader, object);
  file.is_drivers = is_driver_library(file.name);
  if (file.is_drivers && file.path.empty() && ends_with(file.name, ".so") &&
      loader.find(file.name + ".1", 0).path.empty())
    workload.unread.push_back({Gap::Kind::DriverLink, file.name});
  file.is_systems =
      !is_nvidia_library(file.name) &&
      (is_unseen || object.rule == SearchRule::Cache || object.rule == SearchRule::DefaultFolder ||
       object.rule == SearchRule::WindowsFolder);
  file.cuda = cuda_of_library_name(object.own_name());
  if (is_nvidia_library(file.name)) {
    workload.uses_gpu = true;
  } else if (object.binary->parsed && object.path != workload.path) {
    file.images = observe_images(loader.system(), object.path, *object.binary, workload.unread);
    workload.uses_gpu = workload.uses_gpu || !file.images.empty();
    if (!workload.cuda.known() && !file.images.empty() &&
        !(is_optional && workload.use == FileUse::Certain))
      workload.cuda = observe_built_for(*object.binary, file.images);
  }
  return file;
}

/// The libraries that NVIDIA's own open once they are used.
void open_late_files(Loader& loader, const ObjectRange& range, const Strings& likely,
                     Workload& workload) {
  const size_t named = loader.objects().size();
  for (size_t i = range.first_library; i < loader.objects().size(); ++i) {
    const LoadedObject& object = loader.objects()[i];
    const LibraryKind* kind = kind_of_file(file_name(object.name));
    if (i == 0 && kind == nullptr) kind = kind_of_file(object.binary->soname);
    if (kind != nullptr && !object.path.empty() && !object.binary->damage.any()) {
      workload.libraries.push_back(observe_use(loader, i, *kind, range.own_folders, likely));
      workload.uses_gpu = true;
    }
    // A library that only tries NVRTC does without it.
    if (i < named && i >= range.first) open_builtins(loader, i);
  }
}

}  // namespace

Workload begin_workload(const System& system, const std::string& path, const Binary& binary) {
  Workload workload;
  workload.title = file_name(path);
  workload.path = path;
  workload.damage = binary.damage;
  workload.windows = binary.format == Format::Pe;
  if (!binary.damage.any() && !binary.parsed) {
    workload.damage = {binary.format == Format::Archive ? Fault::StaticLibrary : Fault::Not64Bit};
  }
  if (workload.damage.any()) return workload;
  workload.images = observe_images(system, path, binary, workload.unread);
  workload.uses_gpu = binary.gpu_code() != nullptr || !workload.images.empty();
  workload.cuda = observe_built_for(binary, workload.images);
  if (!workload.cuda.known()) {
    // Recent toolkits sign their machine code, which can be read where it is not compressed.
    workload.cuda = leading_version(find_version_text(system.bytes(path), binary.gpu_code(),
                                                      "Cuda compilation tools, release "));
  }
  return workload;
}

Strings run_paths_of(const System& system, const std::string& path) {
  const Binary& binary = system.binary(path);
  Strings folders;
  for (const std::string& entry : binary.has_runpath ? binary.runpath : binary.rpath) {
    const std::string plain = replace_all(entry, "${ORIGIN}", "$ORIGIN");
    folders.push_back(normalize_path(replace_all(plain, "$ORIGIN", parent_path(path))));
  }
  return folders;
}

void observe_loaded(Loader& loader, const ObjectRange& range, const SearchPlaces& places,
                    Workload& workload) {
  const bool is_optional = range.purpose != Purpose::Always;
  Strings likely = range.own_folders;
  append(likely, places.library_folders);
  // A framework's row says what it opens. Of another package that is a guess.
  const bool is_guess = is_optional && workload.framework == nullptr;
  const size_t known = workload.libraries.size();
  open_late_files(loader, range, likely, workload);
  for (size_t i = known; i < workload.libraries.size(); ++i)
    workload.libraries[i].is_optional = is_guess;
  for (size_t i = range.first == 0 ? 1 : range.first; i < loader.objects().size(); ++i)
    workload.files.push_back(
        observe_loaded_file(loader, loader.objects()[i], is_optional, workload));
  for (UnmetNeed need : unmet_needs(loader, range.first, likely, range.expected)) {
    if (is_optional) need.purpose = range.purpose;
    workload.unmet.push_back(need);
  }
  for (MissingSymbol missing : missing_symbols(loader, range.first, range.host, likely)) {
    missing.is_certain = missing.is_certain && !is_optional;
    workload.symbols.push_back(missing);
  }
  append(is_guess ? workload.optional_families : workload.families,
         mixed_families(loader, range.first));
  workload.glibc = loader.glibc();
  if (loader.objects().size() >= Loader::kMaxObjects)
    workload.unread.push_back({Gap::Kind::TooManyLibraries, workload.title});
  if (!workload.windows) return;
  if (!loader.sees_path()) workload.unread.push_back({Gap::Kind::WindowsPath, ""});
  if (loader.sees_windows()) return;
  const Strings& folders = loader.settings().windows_folders;
  const bool is_there = !folders.empty() && loader.system().is_folder(folders[0]);
  workload.unread.push_back({Gap::Kind::WindowsFolders, is_there ? folders[0] : ""});
}

Workload observe_program(const System& system, const std::string& path,
                         const SearchPlaces& places) {
  const Binary& binary = system.binary(path);
  Workload workload = begin_workload(system, path, binary);
  if (workload.damage.any()) return workload;
  Loader loader(system, places.loader, path, binary);
  observe_loaded(loader, {0, binary.is_program ? Host::Program : Host::Unknown}, places, workload);
  // An image that was put together from parts may lack the loader itself.
  if (const Section* named = binary.section(".interp");
      named != nullptr && binary.is_program && system.is_rooted()) {
    UnmetNeed need;
    need.name = system.bytes(path).c_string(named->offset);
    if (!system.is_file(need.name)) workload.unmet.push_back(need);
  }
  return workload;
}

}  // namespace gpustack
