#include "observe/doctor/workload.h"

#include "base/files.h"
#include "base/paths.h"
#include "model/cuda_table.h"
#include "observe/library.h"
#include "observe/loading.h"

namespace gpustack {
namespace {

std::string own_name_of(const LoadedObject& object) {
  return object.binary.soname.empty() ? file_name(object.name) : object.binary.soname;
}

/// The copy that the workload's own search path leads to, were LD_LIBRARY_PATH empty.
std::string own_copy(const Loader& loader, const LoadedObject& object, const Strings& own_folders) {
  LoaderSettings settings = loader.settings();
  settings.library_path.clear();
  const LoadedObject& program = loader.objects()[0];
  const LoadedObject unaided =
      Loader(settings, program.path, program.binary).find(file_name(object.name), 0);
  if (unaided.rule == SearchRule::Rpath || unaided.rule == SearchRule::Runpath) return unaided.path;
  Strings paths;
  for (const std::string& folder : own_folders) paths.push_back(folder + "/" + own_name_of(object));
  return first_file(paths);
}

LibraryUse observe_use(Loader& loader, size_t index, const LibraryKind& kind,
                       const Strings& own_folders) {
  const LoadedObject object = loader.objects()[index];
  const std::string cpu = loader.objects()[0].binary.cpu;
  Library found = observe_library(kind, object.path, cpu);
  // Whoever opens it by another name has no use for the link.
  if (index != 0) found.lacks_soname_link = false;
  const std::string own = index == 0 ? "" : own_copy(loader, object, own_folders);
  const bool is_own = own.empty() || same_file(own, object.path);
  return {is_own ? found : observe_library(kind, own, cpu),
          load_whole_library(loader, index, found)};
}

LoadedFile observe_loaded_file(const Loader& loader, const LoadedObject& object,
                               Workload& workload) {
  LoadedFile file;
  file.name = file_name(object.name);
  file.path = object.path;
  file.rule = object.rule;
  file.needed_by = file_name(loader.objects()[object.requester].name);
  const bool is_unseen = workload.windows && !os::kWindows && object.path.empty();
  file.is_systems =
      !is_nvidia_library(file.name) &&
      (is_unseen || object.rule == SearchRule::Cache || object.rule == SearchRule::DefaultFolder ||
       object.rule == SearchRule::WindowsFolder);
  file.cuda = cuda_of_library_name(own_name_of(object));
  if (is_nvidia_library(file.name)) {
    workload.uses_gpu = true;
  } else if (object.binary.gpu_code() != nullptr) {
    file.images = observe_images(object.path, object.binary, workload.unread);
    if (!workload.cuda.known()) workload.cuda = observe_built_for(object.binary, file.images);
    workload.uses_gpu = true;
  }
  return file;
}

}  // namespace

Workload begin_workload(const std::string& path, const Binary& binary) {
  Workload workload;
  workload.title = file_name(path);
  workload.path = path;
  workload.damage = binary.damage;
  workload.windows = binary.format == Format::Pe;
  if (!binary.damage.any() && !binary.parsed) {
    workload.damage = {binary.format == Format::Archive ? Fault::StaticLibrary : Fault::Not64Bit};
  }
  if (workload.damage.any()) return workload;
  workload.images = observe_images(path, binary, workload.unread);
  workload.uses_gpu = binary.gpu_code() != nullptr;
  workload.cuda = observe_built_for(binary, workload.images);
  if (!workload.cuda.known()) {
    // Recent toolkits sign their machine code, which can be read where it is not compressed.
    workload.cuda = leading_version(
        find_version_text(Bytes(path), binary.gpu_code(), "Cuda compilation tools, release "));
  }
  return workload;
}

void finish_workload(Loader& loader, const Strings& own_folders, const Surroundings& surroundings,
                     Workload& workload) {
  for (size_t i = 0; i < loader.objects().size(); ++i) {
    const LoadedObject& object = loader.objects()[i];
    const LibraryKind* kind = kind_of_file(file_name(object.name));
    if (i == 0 && kind == nullptr) kind = kind_of_file(object.binary.soname);
    if (kind != nullptr && !object.path.empty() && !object.binary.damage.any()) {
      workload.libraries.push_back(observe_use(loader, i, *kind, own_folders));
      workload.uses_gpu = true;
    }
  }
  for (size_t i = 1; i < loader.objects().size(); ++i) {
    workload.files.push_back(observe_loaded_file(loader, loader.objects()[i], workload));
  }
  Strings likely = own_folders;
  append(likely, surroundings.library_folders);
  for (const UnmetNeed& need : unmet_needs(loader, 0, likely)) workload.unmet.push_back(need);
  if (loader.objects().size() >= Loader::kMaxObjects) {
    workload.unread.push_back({Gap::Kind::TooManyLibraries, workload.title});
  }
  if (workload.windows && !os::kWindows) {
    workload.unread.push_back({Gap::Kind::WindowsPath, workload.title});
  }
}

Workload observe_program(const std::string& path, const Surroundings& surroundings) {
  const Binary binary = read_binary(path);
  Workload workload = begin_workload(path, binary);
  if (workload.damage.any()) return workload;
  Loader loader(surroundings.loader, path, binary);
  finish_workload(loader, {}, surroundings, workload);
  return workload;
}

}  // namespace gpustack
