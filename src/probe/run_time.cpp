#include "probe/run_time.h"

#include "base/files.h"
#include "base/paths.h"
#include "model/toolkit_library_table.h"
#include "observe/families.h"
#include "observe/library.h"
#include "observe/symbols.h"
#include "probe/request.h"
#include "rules/advice.h"
#include "rules/loading_rules.h"
#include "rules/symbol_rules.h"

namespace gpustack {
namespace {

std::string folder_of(const Library& library) {
  const std::string folder = parent_path(library.file.path);
  return is_file(folder + "/" + library.file.name) ? folder : parent_path(library.file.real_path);
}

Strings toolkit_folders(const Toolkit& toolkit) {
  Strings folders{toolkit.library_dir};
  if (!toolkit.runtime_file.empty()) add_unique(folders, parent_path(toolkit.runtime_file));
  return folders;
}

/// A program as this project's compiler links it, with `folders` on its search path.
Binary linked_program(const Request& request, const Strings& folders) {
  const Platform& platform = request.platform;
  Binary program = stand_alone_program(platform.cpu, platform.windows);
  const Strings command = request.compilers.link_command();
  // conda's compilers add their own prefix, and write RPATH where others write RUNPATH.
  const bool is_conda = !command.empty() && contains(file_name(real_path(command[0])), "-conda");
  program.has_runpath =
      !is_conda && !contains(join(request.compilers.link_flags, " "), "--disable-new-dtags");
  if (is_conda) program.rpath = {parent_path(parent_path(real_path(command[0]))) + "/lib"};
  append(program.has_runpath ? program.runpath : program.rpath, folders);
  return program;
}

bool holds_other_copy(const std::string& folder, const std::string& name, const std::string& path) {
  return is_file(folder + "/" + name) && !same_file(folder + "/" + name, path);
}

Reach reach_of(const Request& request, const Report& report, const Toolkit& toolkit,
               const Library& library) {
  if (library.windows || library.is_static) return Reach::Directly;
  const std::string folder = folder_of(library);
  // The linker splits its options at a comma, and the loader a run path at a colon.
  if (folder.find_first_of(",:") != std::string::npos) return Reach::OnlyThroughLinks;
  bool is_implicit = same_file(folder, toolkit.library_dir);
  for (const std::string& each : request.compilers.implicit_link_dirs)
    is_implicit = is_implicit || same_file(each, folder);

  bool hidden = false;
  bool hides = false;
  for (const Library& other : report.libraries) {
    hidden = hidden || holds_other_copy(folder_of(other), library.file.name, library.file.path);
    hides = hides || holds_other_copy(folder, other.file.name, other.file.path);
  }
  hidden = hidden || holds_other_copy(toolkit.library_dir, library.file.name, library.file.path);
  hides = hides || holds_other_copy(folder, toolkit.runtime_name, toolkit.runtime_file);
  if (hidden && (hides || is_implicit)) return Reach::OnlyThroughLinks;
  if (!is_implicit || request.platform.cross) return Reach::Directly;

  LoaderSettings settings = current_loader_settings("");
  settings.library_path.clear();
  const LoadedObject unaided =
      Loader(settings, "", linked_program(request, {})).find(library.file.name, 0);
  return same_file(unaided.path, library.file.path) ? Reach::Directly : Reach::AlsoThroughLinks;
}

Strings out_of_reach(const Request& request, const Toolkit& toolkit, const Library& library) {
  if (library.windows || library.is_static || request.platform.cross) return {};
  LoaderSettings settings = current_loader_settings("");
  settings.library_path.clear();
  Loader loader(settings, request.compilers.scratch + "/program", linked_program(request, {}));
  const size_t front = loader.open(library.file.path, 0);
  load_whole_library(loader, front, library);
  Strings folders = toolkit_folders(toolkit);
  prepend(folders, folder_of(library));
  Strings paths;
  for (const UnmetNeed& need : unmet_needs(loader, front, folders)) {
    if (find_toolkit_library(stem_of_file(need.name)) != nullptr &&
        has(folders, parent_path(need.found_at)) && need.real_name.empty())
      paths.push_back(need.found_at);
  }
  return paths;
}

}  // namespace

RunTime plan_run_time(const Request& request, const Report& report, const Library& library) {
  if (!report.toolkit) return {};
  LoaderSettings settings =
      current_loader_settings(request.platform.cross ? request.compilers.sysroot : "");
  if (request.platform.cross) settings.library_path.clear();
  Strings folders;
  for (const Library& other : report.libraries) folders.push_back(folder_of(other));
  append(folders, toolkit_folders(*report.toolkit));
  RunTime plan{reach_of(request, report, *report.toolkit, library),
               runtime_files(library, request.platform.cpu, settings, folders),
               out_of_reach(request, *report.toolkit, library)};
  if (!plan.to_name.empty() && plan.reach == Reach::Directly) plan.reach = Reach::AlsoThroughLinks;
  return plan;
}

void check_run_time(const Request& request, const Toolkit& toolkit, const Library& library,
                    Verdict& verdict) {
  if (library.is_static || library.file.damage.any() || ends_with(library.file.path, ".lib"))
    return;
  if (request.platform.cross) {
    add_unique(verdict.not_checked, "what the loader finds on the target: this is a cross build");
    return;
  }
  Loader loader(current_loader_settings(""), request.compilers.scratch + "/program",
                linked_program(request, {folder_of(library)}));
  Verdict own;
  for (const std::string& named : out_of_reach(request, toolkit, library)) loader.open(named, 0);
  const size_t front = loader.open(library.file.name, 0);
  const std::string path = loader.objects()[front].path;
  if (!path.empty()) {
    const Library first = same_file(path, library.file.path)
                              ? library
                              : observe_library(*library.kind, path, request.platform.cpu);
    check_shadowing(library, load_whole_library(loader, front, first), own);
  }
  Strings likely = toolkit_folders(toolkit);
  prepend(likely, folder_of(library));
  std::vector<UnmetNeed> unmet = unmet_needs(loader, front, likely);
  for (UnmetNeed& need : unmet)
    need.needed_by = path.empty() ? "a program of this build" : library.label();
  check_needs(unmet, library.windows, "install the package that provides it", own);
  for (const MissingSymbol& missing : missing_symbols(loader, front, Host::Program, likely))
    check_symbol(missing, "", own);
  for (const MixedFamily& mixed : mixed_families(loader, front)) check_family(mixed, own);
  own.blame(Id::LibraryShadowed);
  verdict.merge(own);
}

}  // namespace gpustack
