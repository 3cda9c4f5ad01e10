#include "probe/bundle.h"

#include "base/paths.h"
#include "model/toolkit_library_table.h"
#include "observe/families.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "probe/links.h"
#include "rules/loading_rules.h"
#include "rules/symbol_rules.h"
#include "system/system.h"

namespace gpustack {
namespace {

/// What the loader is asked for first. Libraries that others ship with lead, so that each brings
/// its own partner before another library finds a different one.
Strings roots_of(const System& system, const TargetGroup& targets, const Request& request,
                 const Toolkit& toolkit) {
  Strings roots;
  for (const std::string& item : targets.links) {
    const std::string path = linked_file(system, item, targets, request, toolkit);
    const Binary& binary = system.binary(path);
    const std::string dll =
        ends_with(path, ".lib")
            ? toolkit_library_name(split(file_name(path), ".")[0], toolkit.version(), true)
            : "";
    if (!dll.empty()) prepend(roots, dll);
    if (!binary.parsed || is_driver_library(file_name(path))) continue;
    if (!is_nvidia_library(file_name(path))) {
      for (const std::string& name : binary.needed) {
        if (is_nvidia_library(name) && !is_driver_library(name)) roots.push_back(name);
      }
    } else if (find_toolkit_library(stem_of_file(file_name(path))) != nullptr) {
      prepend(roots, path);
    } else {
      roots.push_back(path);
    }
  }
  return roots;
}

Loader load(const System& system, const Strings& roots, const Request& request,
            const Toolkit& toolkit) {
  const System target =
      system.with_sysroot(request.platform.cross ? request.compilers.sysroot : "");
  LoaderSettings settings = loader_settings(target);
  for (const std::string& path : roots) {
    if (contains(path, "/"))
      append(settings.extra_folders, {parent_path(path), parent_path(system.real_path(path))});
  }
  append(settings.extra_folders, {toolkit.library_dir, parent_path(toolkit.runtime_file)});
  // Before CUDA 13, each of the toolkit's wheels has a directory of its own.
  const std::string wheels = parent_path(toolkit.root);
  for (const std::string& wheel : ends_with(toolkit.root, "/nvidia/cuda_runtime")
                                      ? system.entries_starting(wheels, "")
                                      : Strings())
    settings.extra_folders.push_back(wheel + (request.platform.windows ? "/bin" : "/lib"));
  // What the user's shell adds must not displace the chosen files.
  if (!request.platform.cross) append(settings.extra_folders, settings.library_path);
  settings.library_path.clear();
  settings.preload.clear();
  Loader loader(target, settings, "",
                stand_alone_program(request.platform.cpu, request.platform.windows));
  for (const std::string& path : roots) loader.open(path, 0);
  for (size_t i = 1; i < loader.objects().size(); ++i) {
    const LoadedObject object = loader.objects()[i];
    const LibraryKind* kind = kind_of_file(file_name(object.name));
    if (kind != nullptr && object.binary->parsed)
      load_whole_library(loader, i,
                         observe_library(system, *kind, object.path, request.platform.cpu));
    open_builtins_beside(loader, i);
  }
  return loader;
}

bool searches_its_own_folder(const Binary& binary) {
  for (const std::string& entry : binary.has_runpath ? binary.runpath : binary.rpath) {
    if (normalize_path(replace_all(entry, "${ORIGIN}", "$ORIGIN")) == "$ORIGIN") return true;
  }
  return false;
}

/// From the release that was built with, to the end of its major.
std::string requirement_for(const System& system, const std::string& wheel,
                            const LoadedObject& object, bool is_linked) {
  const std::string name = file_name(object.name);
  const LibraryKind* kind = kind_of_file(name);
  Version release = leading_version(line_after(name, ".so."));
  if (object.binary->parsed)
    release = kind != nullptr
                  ? observe_library(system, *kind, object.path, "").version()
                  : release_of(system, system.real_path(object.path), stem_of_file(name));
  if (release.major < 2) return wheel;
  return wheel + ">=" + (is_linked ? release.release() : Version(release.major)).str() + ",<" +
         std::to_string(release.major + 1);
}

void plan_wheels(const Loader& loader, const Strings& roots, const Toolkit& toolkit,
                 Bundle& bundle) {
  // A linked library may have been loaded for another one first, so the loader cannot tell this.
  Strings linked;
  for (const std::string& root : roots)
    linked.push_back(distribution_of(file_name(root), toolkit.version().major).wheel);
  Strings wheels;
  for (const LoadedObject& object : loader.objects()) {
    const std::string name =
        object.binary->soname.empty() ? file_name(object.name) : object.binary->soname;
    const Distribution where = distribution_of(name, toolkit.version().major, toolkit.cpu);
    if (where.wheel.empty()) continue;
    add_unique(bundle.wheel_exclusions, name);
    add_unique(bundle.wheel_folders, where.folder);
    const LoadedObject& opener = loader.objects()[object.requester];
    if (contains(name, "builtins") && opener.requester == 0 && has(bundle.to_name, object.path)) {
      // Their name holds the minor release.
      bundle.to_name_with_wheels.push_back(object.path);
      for (std::string& requirement : bundle.wheel_requirements) {
        if (starts_with(requirement, where.wheel))
          requirement = where.wheel + "==" + line_after(name, ".so.") + ".*";
      }
    }
    if (has(wheels, where.wheel)) continue;
    wheels.push_back(where.wheel);
    bundle.wheel_requirements.push_back(
        requirement_for(loader.system(), where.wheel, object, has(linked, where.wheel)));
  }
  add_unique(bundle.wheel_exclusions, "libcuda.so.1");
}

}  // namespace

Bundle plan_bundle(const System& system, const TargetGroup& targets, const Request& request,
                   const Toolkit& toolkit) {
  Bundle bundle;
  const Strings roots = roots_of(system, targets, request, toolkit);
  const Loader loader = load(system, roots, request, toolkit);
  bundle.files = files_to_ship(loader);
  for (const LoadedObject& object : loader.objects()) {
    const Binary& opener = *loader.objects()[object.requester].binary;
    if (loader.is_windows() || object.requester == 0 || searches_its_own_folder(opener)) continue;
    for (const RuntimeFile& file : bundle.files) {
      if (file.name == object.binary->soname && starts_with(file_name(object.name), file.name))
        add_unique(bundle.to_name, object.path);
    }
  }
  plan_wheels(loader, roots, toolkit, bundle);
  std::vector<UnmetNeed> unmet;
  for (UnmetNeed need : unmet_needs(loader, 0, {})) {
    need.needed_by = need.needed_by.empty() ? "the build" : need.needed_by;
    if (is_nvidia_library(need.name)) unmet.push_back(need);
  }
  check_needs(unmet,
              {loader.is_windows(),
               "install it beside the library that needs it, so that it can be shipped"},
              bundle.verdict);
  for (const MixedFamily& mixed : mixed_families(loader, 0)) check_family(mixed, bundle.verdict);
  return bundle;
}

}  // namespace gpustack
