#include "observe/python.h"

#include "base/files.h"

namespace gpustack {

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

std::vector<ActiveEnvironment> active_environments() {
  std::vector<ActiveEnvironment> environments;
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    if (!env_path(variable).empty()) environments.push_back({variable, env_path(variable)});
  }
  return environments;
}

}  // namespace gpustack
