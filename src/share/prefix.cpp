#include "share/prefix.h"

#include <chrono>

#include "base/paths.h"
#include "observe/layouts.h"
#include "observe/loader.h"
#include "system/watch.h"

namespace gpustack {
namespace {

/// The target of each link, by its path in the prefix. The first for a path stays.
using Links = Variables;

bool is_header_of(const LibraryKind& kind, const std::string& name) {
  return any_of(kind.header_patterns, [&](const std::string& pattern) {
    return fits_wildcards(name, split(pattern, "/")[0]);
  });
}

bool is_file_of(const LibraryKind& kind, const std::string& name) {
  Strings stems = kind.component_stems;
  stems.push_back(kind.stem);
  return any_of(stems, [&](const std::string& stem) { return starts_with(name, "lib" + stem); });
}

/// Also under the name that -l looks for, which wheels lack.
void link_library(const std::string& path, const std::string& folder, Links& links) {
  const std::string name = file_name(path);
  links.emplace(folder + name, path);
  const size_t suffix = name.find(".so.");
  if (suffix != std::string::npos) links.emplace(folder + name.substr(0, suffix) + ".so", path);
}

void link_chosen_library(const System& system, const SharedLibrary& library, Links& links) {
  for (const std::string& path : system.entries_starting(library.include, "")) {
    if (is_header_of(*library.kind, file_name(path)))
      links.emplace("include/" + file_name(path), path);
  }
  if (library.file.empty()) return;
  link_library(library.file, "lib/", links);
  // A system's directory may hold another major too.
  const std::string major = split(line_after(system.binary(library.file).soname, ".so."), ".")[0];
  for (const std::string& path : system.entries_starting(parent_path(library.file), "lib")) {
    const std::string number = split(line_after(file_name(system.real_path(path)), ".so."), ".")[0];
    if (is_file_of(*library.kind, file_name(path)) &&
        (number.empty() || major.empty() || number == major))
      link_library(path, "lib/", links);
  }
}

/// Where a toolkit keeps libraries apart from its runtime: sibling wheels, or the HPC SDK's
/// math_libs.
Strings further_parts(const System& system, const Toolkit& toolkit) {
  const std::string above = parent_path(toolkit.root);
  if (ends_with(toolkit.root, "/nvidia/cuda_runtime")) return system.entries_starting(above, "");
  const std::string math = parent_path(above) + "/math_libs/" + file_name(toolkit.root);
  return file_name(above) == "cuda" && system.is_folder(math) ? Strings{math} : Strings();
}

/// Returns its library directories. A cuDNN that lies in it is not the chosen one, or is linked
/// already.
Strings link_toolkit(const System& system, const Toolkit& toolkit, Links& links) {
  Strings folders{toolkit.library_dir};
  for (const std::string& part : further_parts(system, toolkit)) {
    folders.push_back(
        system.real_path(part + (system.is_folder(part + "/lib64") ? "/lib64" : "/lib")));
  }
  const auto is_foreign = [](const std::string& name) {
    return name == "CL" || starts_with(name, "libOpenCL") ||
           any_of(library_kinds(), [&](const LibraryKind& kind) {
             return is_header_of(kind, name) || is_file_of(kind, name);
           });
  };
  for (const std::string& include : include_folders_of(system, toolkit)) {
    for (const std::string& name : system.list(include)) {
      if (!is_foreign(name)) links.emplace("include/" + name, include + "/" += name);
    }
  }
  for (const std::string& folder : folders) {
    for (const std::string& path : system.entries_starting(folder, "lib")) {
      if (!is_foreign(file_name(path))) link_library(path, "lib/", links);
    }
    // Under its SONAME, a stub could be loaded in place of the driver.
    for (const std::string& path : system.entries_starting(folder + "/stubs", "lib")) {
      if (!contains(file_name(path), ".so.")) link_library(path, "lib/stubs/", links);
    }
  }
  if (system.is_folder(toolkit.library_dir + "/cmake/thrust"))
    links.emplace("lib/cmake", toolkit.library_dir + "/cmake");
  for (const char* name : {"nvvm", "extras", "bin/ptxas", "bin/nvlink", "bin/fatbinary",
                           "bin/bin2c", "bin/cuobjdump", "bin/nvdisasm", "bin/nvprune"}) {
    if (system.kind(toolkit.root + "/" + name) != os::FileKind::Absent)
      links.emplace(name, toolkit.root + "/" + name);
  }
  return folders;
}

std::string draft_of(const std::string& path) {
  return path + "." + std::to_string(std::chrono::steady_clock::now().time_since_epoch().count());
}

bool provide_file(const System& system, const std::string& path, const std::string& text) {
  const std::string draft = draft_of(path);
  return system.read_text(path) == text || (write_text(draft, text) && os::publish(draft, path));
}

/// Wheels have no libcuda.so to link with. This one has each function that cuda.h names.
void provide_driver_stub(const System& system, const SharedStack& stack, const std::string& path) {
  const std::string header = system.read_text(stack.toolkit.include_dirs[0] + "/cuda.h");
  if (header.empty() || stack.rules.host_compiler.empty() || system.is_file(path)) return;
  Variables names;
  std::string before;
  for (const std::string& word : split_list(header, " \t\r\n()*,;:.<>[]/\\\"'=-&#")) {
    const bool is_function =
        word.size() > 2 && starts_with(word, "cu") && word[2] >= 'A' && word[2] <= 'Z';
    if (is_function) names[word];
    if (is_function && starts_with(before, "__CUDA_API_PT")) names[word + lower(before.substr(10))];
    before = word;
  }
  std::string source = "static int stub(void) { return 34; }\n";  // CUDA_ERROR_STUB_LIBRARY
  for (const auto& name : names)
    source += "int " + name.first + "(void) __attribute__((alias(\"stub\")));\n";
  const std::string draft = draft_of(parent_path(path) + "/draft");
  write_text(draft + ".c", source);
  if (system
          .run({stack.rules.host_compiler, "-x", "c", draft + ".c", "-shared", "-fPIC", "-nostdlib",
                "-Wl,-soname,libcuda.so.1", "-o", draft},
               60)
          .succeeded())
    os::publish(draft, path);
  std::remove((draft + ".c").c_str());
}

/// A link would not do: nvcc looks for its tools beside the name by which it is called.
std::string nvcc_script(const SharedStack& stack, const std::string& prefix,
                        const Strings& run_paths) {
  const std::string program = shell_quote(stack.program);
  std::string nvcc = shell_quote(stack.toolkit.compiler) + " \"$@\"";
  if (stack.serves_makefiles) {
    Strings flags = run_path_flags(run_paths);
    if (!stack.libraries.empty()) flags.push_back(shell_quote("-I" + prefix + "/include"));
    nvcc += " " + join(flags, " ");
  }
  return "#!/bin/sh\n# Written by GpuStack: nvcc, with the chosen host compiler and "
         "architectures.\n[ ! -x " +
         program + " ] || exec " + program + " " + kNvccFlag + " " +
         shell_quote(prefix + "/nvcc-rules") + " " + nvcc + "\nexec " + nvcc + "\n";
}

bool fill(const System& system, const SharedStack& stack, const Links& links,
          const std::string& prefix, const Strings& run_paths) {
  const auto is_made = [&](const char* name) { return os::make_folder(prefix + name); };
  const auto is_linked = [&](const auto& link) {
    const std::string path = prefix + "/" + link.first;
    return system.kind(path) != os::FileKind::Absent || os::make_link(path, link.second);
  };
  NvccRules rules = stack.rules;
  if (stack.toolkit.nvcc_misses_libraries) rules.library_dir = prefix + "/lib";
  const bool has_nvcc = !stack.toolkit.compiler.empty() && !stack.toolkit.compiler_is_clang;
  if (!is_made("/bin") || !is_made("/include") || !is_made("/lib/stubs") ||
      !all_of(links, is_linked) ||
      !provide_file(system, prefix + "/nvcc-rules", write_nvcc_rules(rules, stack.toolkit)) ||
      (has_nvcc &&
       !provide_file(system, prefix + "/bin/nvcc", nvcc_script(stack, prefix, run_paths))))
    return false;
  provide_driver_stub(system, stack, prefix + "/lib/stubs/libcuda.so");
  // FindCUDAToolkit reads it where there is no nvcc, and a build that misses it configures again.
  return provide_file(system, prefix + "/version.txt",
                      "CUDA Version " + stack.toolkit.version().str() + "\n");
}

}  // namespace

Strings include_folders_of(const System& system, const Toolkit& toolkit) {
  Strings folders = toolkit.include_dirs;
  folders.push_back(folders[0] + "/cccl");
  for (const std::string& part : further_parts(system, toolkit))
    folders.push_back(part + "/include");
  return folders;
}

Strings run_path_flags(const Strings& folders) {
  const std::string list = join(folders, ":");
  return shell_quote(list) == list ? Strings{"-Xlinker", "-rpath=" + list} : Strings();
}

Prefix provide_prefix(const System& system, const SharedStack& stack, const std::string& fallback) {
  const Toolkit& toolkit = stack.toolkit;
  Prefix prefix{"", toolkit.root, {}};
  if (system.is_windows()) return prefix;
  Links links{{"lib64", "lib"}};
  Strings folders;
  for (const SharedLibrary& library : stack.libraries) {
    link_chosen_library(system, library, links);
    if (!library.file.empty()) folders.push_back(system.real_path(parent_path(library.file)));
  }
  // A toolkit that is spread over /usr is classic enough, and cannot be told from the rest there.
  const bool is_mirrored = toolkit.root != "/usr";
  const Strings toolkits = is_mirrored ? link_toolkit(system, toolkit, links) : Strings();
  // The toolkit's directory comes last, since it may hold other copies of the libraries.
  erase_if(folders, [&](const std::string& folder) { return has(toolkits, folder); });
  append(folders, toolkits);
  for (const std::string& folder : folders) {
    if (!is_in_system_folder(system, folder) && folder.find_first_of(",:") == std::string::npos)
      add_unique(prefix.run_paths, folder);
  }

  std::string content =
      write_nvcc_rules(stack.rules, toolkit) + nvcc_script(stack, "", prefix.run_paths);
  for (const auto& [name, target] : links) content += name + "=" + target + "\n";
  const std::string cache = is_absolute(system.env("XDG_CACHE_HOME"))
                                ? system.env_path("XDG_CACHE_HOME")
                                : system.env_path("HOME") + "/.cache";
  for (const std::string& place : {cache == "/.cache" ? "" : cache + "/gpustack", fallback}) {
    // CMake, Make, nvcc or the linker would split or expand such a path.
    const bool is_plain =
        is_absolute(place) && place.find_first_of(",:;[]#$\"'\\ ") == std::string::npos;
    const std::string path = place + kPrefixName + hash_text(content);
    if (!is_plain || !fill(system, stack, links, path, prefix.run_paths)) continue;
    prefix.path = path;
    if (is_mirrored) prefix.toolkit_root = path;
    break;
  }
  return prefix;
}

}  // namespace gpustack
