// Which environment a user means, by a path or by none.
#include "doctor/python/meant.h"

#include "base/paths.h"
#include "doctor/python/environment.h"
#include "doctor/python/project.h"
#include "observe/python.h"

namespace gpustack {

bool is_named_python(const std::string& path) {
  return starts_with(lower(file_name(path)), "python");
}

std::string environment_at(const System& system, const std::string& path) {
  if (system.is_folder(path)) return is_environment(system, path) ? path : "";
  // An interpreter is not followed through its link, which leads out of the environment.
  if (!is_named_python(path)) return {};
  const std::string prefix = prefix_of_interpreter(path);
  return is_environment(system, prefix) || is_environment(system, prefix + "/local") ? prefix : "";
}

Strings environments_at_hand(const System& system, const std::string& folder) {
  Strings prefixes = environments_of_project_around(system, folder);
  const std::vector<ActiveEnvironment> active = active_environments(system);
  if (active.empty()) return prefixes;
  const bool is_chosen = active[0].activation == Activation::Variable &&
                         !system.is_folder(active[0].prefix + "/condabin");
  const bool is_projects = any_of(prefixes, [&](const std::string& prefix) {
    return system.same_file(prefix, active[0].prefix);
  });
  if (is_projects) return {active[0].prefix};
  if (prefixes.empty() || is_chosen)
    prepend(prefixes, active[0].python.empty() ? active[0].prefix : active[0].python);
  return prefixes;
}

bool is_script(const System& system, const std::string& path) {
  return !interpreter_named_by(system, path).empty() ||
         (system.is_file(path) &&
          has({"py", "ipynb", "sh", "bat", "ps1"}, split(lower(path), ".").back()));
}

std::string interpreter_named_by(const System& system, const std::string& path) {
  const std::string line = split(system.bytes(path).read_up_to(0, 256), "\n")[0];
  if (!starts_with(line, "#!")) return {};
  for (const std::string& word : split_list(line.substr(2), " \t\r")) {
    if (file_name(word) != "env" && word[0] != '-' && !contains(word, "=")) return word;
  }
  return {};
}

std::string program_behind(const System& system, const std::string& script) {
  return system.first_file(
      mapped(system.entries_starting(parent_path(parent_path(script)), "bin."),
             [&](const std::string& folder) { return folder + "/" + file_name(script); }));
}

Strings environments_of_script(const System& system, const std::string& path) {
  const std::string interpreter = interpreter_named_by(system, path);
  if (is_absolute(interpreter) && system.is_file(interpreter) &&
      !environment_at(system, interpreter).empty() && !ends_with(path, ".py"))
    return {interpreter};
  const std::string folder = parent_path(system.real_path(path));
  if (has({"bin", "Scripts"}, file_name(folder)) && is_isolated_python(system, parent_path(folder)))
    return {parent_path(folder)};
  const bool is_python =
      is_named_python(interpreter) || ends_with(path, ".py") || ends_with(path, ".ipynb");
  return is_python ? environments_at_hand(system, folder) : environments_of_project(system, folder);
}

}  // namespace gpustack
