#include "doctor/python/interpreter.h"

#include "base/paths.h"
#include "doctor/python/project.h"
#include "observe/python.h"

namespace gpustack {

Installer observe_installer(const System& system, const std::string& path) {
  Installer installer;
  installer.prefix = path;
  installer.windows = system.is_windows();
  const bool is_interpreter =
      !system.is_folder(path) && starts_with(lower(file_name(path)), "python");
  if (is_interpreter) installer.prefix = prefix_of_interpreter(path);
  Strings interpreters;
  if (ends_with(path, "-packages")) {
    const std::string python = parent_path(path);
    const bool is_versioned = starts_with(file_name(python), "python");
    installer.prefix = parent_path(is_versioned ? parent_path(python) : python);
    // The system's Python serves /usr/local and the user's own directory too.
    if (is_versioned)
      interpreters = {installer.prefix + "/bin/" + file_name(python),
                      system.own("/usr/bin/") + file_name(python)};
  }
  const std::string& prefix = installer.prefix;
  installer.python = system.first_file({prefix + "/bin/python", prefix + "/bin/python3",
                                        prefix + "/Scripts/python.exe", prefix + "/python.exe"});
  if (is_interpreter) installer.python = path;
  if (installer.python.empty() && !system.is_file(prefix + "/pyvenv.cfg") &&
      (has({system.own("/usr"), system.own("/usr/local")}, prefix) ||
       file_name(prefix) == ".local"))
    installer.python = system.first_file(interpreters);

  installer.project = observe_project(system, prefix);
  if (contains("\n" + system.read_text(prefix + "/pyvenv.cfg"), "\nuv = ") ||
      (!installer.project.manifest.empty() && !installer.project.is_pixi())) {
    installer.tool = Tool::Uv;
  } else if (system.is_folder(prefix + "/conda-meta")) {
    installer.tool = Tool::Conda;
    const std::string command =
        split(line_after(system.read_text(prefix + "/conda-meta/history"), "# cmd:"), " ")[0];
    const std::string name = split(file_name(system.plain_path(command)), ".")[0];
    if (has({"mamba", "micromamba"}, name)) installer.conda = name;
  }
  return installer;
}

}  // namespace gpustack
