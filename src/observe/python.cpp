#include "observe/python.h"

#include "base/files.h"
#include "base/paths.h"

namespace gpustack {
namespace {

std::string first_python_on_path() {
  for (const std::string& folder : env_paths("PATH")) {
    const std::string python = normalize_path(folder) + "/python";
    std::string found =
        first_file({python + os::kProgramSuffix, python + "3" + os::kProgramSuffix});
    if (!found.empty()) return found;
  }
  return {};
}

std::string prefix_of_interpreter(const std::string& python) {
  const std::string folder = parent_path(python);
  return has({"bin", "Scripts"}, file_name(folder)) ? parent_path(folder) : folder;
}

bool is_system_prefix(const std::string& prefix, const std::string& system_root) {
  return has({"/", system_root, system_root + "/usr", system_root + "/usr/local"}, prefix);
}

}  // namespace

Strings site_packages_of(const std::string& prefix) {
  Strings candidates{prefix + "/Lib/site-packages"};
  for (const char* lib : {"/lib", "/lib64"}) {
    for (const std::string& python : entries_starting(prefix + lib, "python")) {
      append(candidates, {python + "/site-packages", python + "/dist-packages"});
    }
  }
  if (ends_with(prefix, "-packages") || is_folder(prefix + "/nvidia")) candidates = {prefix};
  Strings folders;
  Strings seen;
  for (const std::string& folder : candidates) {
    if (!is_folder(folder) || has(seen, real_path(folder))) continue;
    seen.push_back(real_path(folder));
    folders.push_back(folder);
  }
  return folders;
}

std::vector<ActiveEnvironment> active_environments(const std::string& system_root) {
  std::vector<ActiveEnvironment> environments;
  const auto add = [&](const char* origin, const std::string& prefix, Activation activation) {
    for (const ActiveEnvironment& known : environments) {
      if (same_file(known.prefix, prefix)) return;
    }
    if (!prefix.empty()) environments.push_back({origin, prefix, activation});
  };
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    add(variable, env_path(variable), Activation::Variable);

  const std::string python = first_python_on_path();
  if (python.empty()) return environments;
  // A virtual environment's interpreter is a link that leads out of it, so the link counts first.
  for (const std::string& path : {python, real_path(python)}) {
    const std::string prefix = prefix_of_interpreter(path);
    if (is_system_prefix(prefix, system_root) || site_packages_of(prefix).empty()) continue;
    add("the Python on PATH", prefix, Activation::Path);
    return environments;
  }
  if (!is_system_prefix(prefix_of_interpreter(real_path(python)), system_root)) return environments;
  for (const std::string& prefix :
       {env_path("HOME") + "/.local", system_root + "/usr/local", system_root + "/usr"}) {
    for (const std::string& site : site_packages_of(prefix))
      add("the system's Python", site, Activation::SystemPython);
  }
  return environments;
}

}  // namespace gpustack
