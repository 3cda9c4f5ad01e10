#include "observe/python.h"

#include "base/paths.h"

namespace gpustack {
namespace {

std::string first_python_on_path(const System& system) {
  for (const std::string& folder : system.env_paths("PATH")) {
    const std::string python = normalize_path(folder) + "/python";
    std::string found = system.first_file(
        {python + system.program_suffix(), python + "3" + system.program_suffix()});
    if (!found.empty()) return found;
  }
  return {};
}

bool is_system_prefix(const System& system, const std::string& prefix) {
  return has({"/", system.own(""), system.own("/usr"), system.own("/usr/local")}, prefix);
}

}  // namespace

std::string prefix_of_interpreter(const std::string& python) {
  const std::string folder = parent_path(python);
  return has({"bin", "Scripts"}, file_name(folder)) ? parent_path(folder) : folder;
}

bool is_isolated_python(const System& system, const std::string& prefix) {
  return system.is_file(prefix + "/pyvenv.cfg") || system.is_folder(prefix + "/conda-meta");
}

Strings site_packages_of(const System& system, const std::string& prefix) {
  Strings candidates{prefix + "/Lib/site-packages"};
  for (const char* lib : {"/lib", "/lib64"}) {
    for (const std::string& python : system.entries_starting(prefix + lib, "python")) {
      append(candidates, {python + "/site-packages", python + "/dist-packages"});
    }
  }
  if (ends_with(prefix, "-packages") || system.is_folder(prefix + "/nvidia")) candidates = {prefix};
  Strings folders;
  Strings seen;
  for (const std::string& folder : candidates) {
    if (!system.is_folder(folder) || has(seen, system.real_path(folder))) continue;
    seen.push_back(system.real_path(folder));
    folders.push_back(folder);
  }
  return folders;
}

void observe_requirer(const System& system, Library& library) {
  const std::string site = site_packages_around(library.file.path);
  if (site.empty()) return;
  const std::string wheel = split(library.kind->wheel, "{")[0];
  for (const std::string& path : system.entries_starting(site, "")) {
    if (!ends_with(path, ".dist-info") || starts_with(file_name(path), "nvidia")) continue;
    const std::string line = split(
        line_after(system.read_text(path + "/METADATA"), "\nRequires-Dist: " + wheel), ";")[0];
    // What only an extra of the package asks for counts too, if it is the wheel that is there.
    if (line.empty() ||
        (library.cuda().known() && leading_version(line).major != library.cuda().major))
      continue;
    library.required_by = split(file_name(path), "-")[0];
    library.required_as = wheel + join(split_list(line, " ()\r"), "");
  }
}

std::vector<ActiveEnvironment> active_environments(const System& system) {
  std::vector<ActiveEnvironment> environments;
  const auto add = [&](const char* origin, const std::string& prefix, Activation activation) {
    for (const ActiveEnvironment& known : environments) {
      if (system.same_file(known.prefix, prefix)) return;
    }
    if (!prefix.empty()) environments.push_back({origin, prefix, activation});
  };
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    add(variable, system.env_path(variable), Activation::Variable);

  const std::string python = first_python_on_path(system);
  if (python.empty()) return environments;
  // A virtual environment's interpreter is a link that leads out of it, so the link counts first.
  for (const std::string& path : {python, system.real_path(python)}) {
    const std::string prefix = prefix_of_interpreter(path);
    if (is_system_prefix(system, prefix) || site_packages_of(system, prefix).empty()) continue;
    add("the Python on PATH", prefix, Activation::Path);
    return environments;
  }
  if (!is_system_prefix(system, prefix_of_interpreter(system.real_path(python))))
    return environments;
  for (const std::string& prefix :
       {system.env_path("HOME") + "/.local", system.own("/usr/local"), system.own("/usr")}) {
    for (const std::string& site : site_packages_of(system, prefix))
      add("the system's Python", site, Activation::SystemPython);
  }
  for (ActiveEnvironment& active : environments) {
    if (active.activation == Activation::SystemPython) active.python = system.real_path(python);
  }
  return environments;
}

}  // namespace gpustack
