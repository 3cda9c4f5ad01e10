#include "probe/links.h"

#include "base/paths.h"
#include "base/ranges.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "observe/toolkit.h"
#include "rules/gpu_rules.h"
#include "rules/library_rules.h"
#include "rules/target_rules.h"
#include "system/system.h"

namespace gpustack {
namespace {

/// The name that an archive or an import library would have as a shared library.
std::string as_shared(const std::string& path) {
  std::string name = replace_all(file_name(path), "_static", "");
  if (ends_with(name, ".lib")) return "lib" + name.substr(0, name.size() - 4) + ".so";
  return ends_with(name, ".a") ? name.substr(0, name.size() - 2) + ".so" : name;
}

void check_toolkits_own(const System& system, const std::string& path, const TargetGroup& targets,
                        const Toolkit& toolkit, Verdict& verdict) {
  const Binary& binary = system.binary(path);
  Version cuda = cuda_of_library_name(binary.soname);
  const std::string expected =
      toolkit_library_name(stem_of_file(binary.soname), toolkit.version(), false);
  const bool has_other_name =
      !expected.empty() && contains(binary.soname, ".so.") && binary.soname != expected;
  if (!cuda.known() && !has_other_name && is_within(system.real_path(path), toolkit.library_dir))
    return;
  const Version around = observe_cuda_around(system, path).release();
  if (!has(targets.our_links, path) && compare_known(around, toolkit.version()) != 0 &&
      !is_within(system.real_path(path), toolkit.library_dir))
    return report_foreign_library(targets, path, around, toolkit, verdict);
  Gaps unread;
  if (!cuda.known() && binary.parsed)
    cuda = observe_built_for(binary, observe_images(system, path, binary, unread));
  if (!cuda.known()) cuda = compatibility_level(around);
  if (cuda.known() ? compare_known(cuda, toolkit.version()) != 0 : has_other_name) {
    report_foreign_library(targets, path, cuda, toolkit, verdict);
  } else if (!cuda.known()) {
    add_unique(verdict.not_checked, "which CUDA release " + path + " is of: its files do not say");
  }
}

/// A library that is linked too may lie beside an older copy of what the toolkit's one needs.
void check_neighbours(const System& system, const std::string& path, const TargetGroup& targets,
                      const Report& report, Verdict& verdict) {
  const Binary& binary = system.binary(path);
  for (const Library& library : report.libraries) {
    for (const std::string& name :
         has(targets.links, library.file.path) ? binary.needed : Strings()) {
      const std::string other = parent_path(library.file.real_path) + "/" + name;
      const std::string own = parent_path(system.real_path(path)) + "/" + name;
      if (!is_nvidia_library(name) || !system.is_file(other) || system.same_file(other, own))
        continue;
      const std::vector<Import> imports = read_imports(system.bytes(path), binary);
      const Import* lacking = first_of(imports, [&](const Import& symbol) {
        return symbol.version != nullptr && symbol.version->file == name &&
               !system.exports(other).has(symbol.name, name);
      });
      if (lacking != nullptr)
        report_older_neighbour(targets, library, system.real_path(path), system.real_path(other),
                               lacking->name, verdict);
    }
  }
}

void check_further(const System& system, const std::string& path, const LibraryKind& kind,
                   const TargetGroup& targets, const Request& request, const Report& report,
                   const Gpus& gpus, std::vector<Library>& copies, Verdict& verdict) {
  const Toolkit& toolkit = *report.toolkit;
  Library library = observe_library(system, kind, path, request.platform.cpu);
  const Library* first = first_of(copies, [&](const Library& copy) { return copy.kind == &kind; });
  Verdict own;
  if (first == nullptr)
    copies.push_back(library);
  else
    check_one_copy(*first, library, own);
  if (const Library* chosen = report.library_of(kind)) {
    if (parent_path(chosen->file.real_path) == parent_path(library.file.real_path)) return;
    // The chosen copy's headers come first in any target that links both.
    if (has(targets.links, chosen->file.path)) library.header_version = chosen->header_version;
  }
  check_library(library, {toolkit.version().release(), "the toolkit is " + toolkit.label()}, own);
  check_library_on_gpus(library, gpus, report.machine, own);
  own.blame(Id::CudaVersionMismatch, {Id::GpuUnsupported, Id::PtxTooNew, Id::LibraryMixed});
  own.blame(Id::LibraryMixed, {Id::HeaderLibraryMismatch});
  for (Finding& finding : own.findings) finding.message += "; it is linked by " + targets.label();
  verdict.merge(own);
}

}  // namespace

std::string linked_file(const System& system, const std::string& item, const TargetGroup& targets,
                        const Request& request, const Toolkit& toolkit) {
  if (contains(item, "/")) return system.first_file({item});
  const std::string name = starts_with(item, "-l:")  ? item.substr(3)
                           : starts_with(item, "-l") ? item.substr(2)
                                                     : item;
  Strings folders = targets.link_folders;
  for (const std::string& flag : request.compilers.link_flags) {
    if (starts_with(flag, "-L")) folders.push_back(flag.substr(2));
  }
  append(folders, {toolkit.library_dir, toolkit.library_dir + "/stubs"});
  append(folders, request.compilers.implicit_link_dirs);
  for (const std::string& folder : folders) {
    const std::string lib = folder + "/lib" + name;
    std::string path = system.first_file(
        {lib + ".so", lib + ".a", folder + "/" + name + ".lib", folder + "/" + name});
    // gpustack_enable_cuda() gives a wheel's libraries their plain names.
    if (path.empty() && folder == toolkit.library_dir && toolkit.nvcc_misses_libraries)
      path = system.first_file(system.entries_starting(folder, "lib" + name + ".so."));
    if (!path.empty()) return path;
  }
  return {};
}

void check_links(const System& system, const TargetGroup& targets, const Request& request,
                 const Report& report, const Gpus& gpus, std::vector<Library>& copies,
                 Verdict& verdict) {
  if (!report.toolkit) return;
  const Toolkit& toolkit = *report.toolkit;
  for (const std::string& item : targets.hidden_links)
    verdict.leave_unexamined("what " + targets.label() + " links through " + item +
                             ": it cannot be told as the configure run ends");
  for (const std::string& item : targets.links) {
    const std::string path = linked_file(system, item, targets, request, toolkit);
    const std::string name =
        !path.empty() || contains(item, "/")
            ? as_shared(path.empty() ? item : path)
            : "lib" + replace_all(replace_all(item, "-l", ""), "_static", "") + ".so";
    const LibraryKind* kind = kind_of_file(name);
    if (is_driver_library(name) ||
        (kind == nullptr && find_toolkit_library(stem_of_file(name)) == nullptr))
      continue;
    if (path.empty()) {
      // The build may make it, or the linker know of more directories.
      verdict
          .add(Id::LibraryNotFound,
               item + ", linked by " + targets.label() +
                   ", is in no directory that the linker is known to search",
               kind != nullptr ? "link GpuStack::" + lower(kind->key) + " in its place"
                               : "install it into the toolkit, or link its CUDA:: target")
          .as(Severity::Warning);
    } else if (kind != nullptr) {
      check_further(system, path, *kind, targets, request, report, gpus, copies, verdict);
    } else {
      check_toolkits_own(system, path, targets, toolkit, verdict);
      check_neighbours(system, path, targets, report, verdict);
    }
  }
}

Strings targets_on_the_toolkit(const System& system, const Request& request,
                               const Toolkit& toolkit) {
  // The linker splits its options at a comma, and the loader a run path at a colon.
  if (request.targets.empty() || request.platform.cross || request.platform.windows ||
      is_in_system_folder(system, toolkit.library_dir) ||
      toolkit.library_dir.find_first_of(",:") != std::string::npos)
    return {};
  LoaderSettings settings = loader_settings(system);
  settings.library_path.clear();
  const Loader unaided(system, settings, "", stand_alone_program(request.platform.cpu, false));
  Strings names;
  for (const TargetGroup& targets : request.targets) {
    const bool is_user = any_of(targets.links, [&](const std::string& item) {
      const std::string path =
          system.real_path(linked_file(system, item, targets, request, toolkit));
      const std::string& name = system.binary(path).soname;
      return parent_path(path) == toolkit.library_dir &&
             find_toolkit_library(stem_of_file(name)) != nullptr &&
             !system.same_file(unaided.find(name, 0).path, path);
    });
    if (is_user) append(names, targets.names);
  }
  return names;
}

std::vector<RuntimeFile> linked_stubs(const System& system, const Request& request,
                                      const Toolkit& toolkit) {
  std::vector<RuntimeFile> stubs;
  Strings seen;
  for (const TargetGroup& targets : request.targets) {
    for (const std::string& item : targets.links) {
      const std::string path = linked_file(system, item, targets, request, toolkit);
      const std::string& name = system.binary(path).soname;
      if (!is_driver_library(name) || has(seen, name)) continue;
      seen.push_back(name);
      if (contains(path, "/stubs/") || !system.is_file(parent_path(path) + "/" + name))
        stubs.push_back({name, path});
    }
  }
  return stubs;
}

}  // namespace gpustack
