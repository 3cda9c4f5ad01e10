#include "doctor/python/project.h"

#include "base/paths.h"
#include "doctor/python/project_rules.h"
#include "observe/python.h"

namespace gpustack {
namespace {

std::string manifest_in(const System& system, const std::string& folder) {
  return system.first_file({folder + "/pixi.toml", folder + "/pyproject.toml"});
}

std::string uvs_environment(const System& system, const std::string& folder) {
  const std::string named =
      system.is_file(folder + "/uv.lock") ? system.env_path("UV_PROJECT_ENVIRONMENT") : "";
  return is_absolute(named) ? named : folder + "/" + (named.empty() ? ".venv" : named);
}

Strings environments_in(const System& system, const std::string& folder) {
  const auto is_made = [&](const std::string& path) { return is_isolated_python(system, path); };
  Strings places{uvs_environment(system, folder)};
  // The home directory's .pixi holds pixi's global tools.
  if (!manifest_in(system, folder).empty())
    append(places, system.entries_starting(folder + "/.pixi/envs", ""));
  if (!any_of(places, is_made)) places = {folder + "/venv", folder + "/env", folder + "/.conda"};
  return filtered(places, is_made);
}

std::string locked_project_around(const System& system, std::string folder) {
  for (; parent_path(folder) != folder && !folder.empty(); folder = parent_path(folder)) {
    if (!first_sync_of(system, folder).empty()) return folder;
  }
  return {};
}

}  // namespace

std::string first_sync_of(const System& system, const std::string& folder) {
  if (system.is_file(folder + "/uv.lock")) return "uv sync";
  return system.first_file({folder + "/pixi.toml", folder + "/pixi.lock"}).empty() ? ""
                                                                                   : "pixi install";
}

Strings environments_of_project(const System& system, const std::string& folder) {
  Strings own = environments_in(system, folder);
  if (!own.empty() || manifest_in(system, folder).empty()) return own;
  const std::string workspace = locked_project_around(system, folder);
  return workspace.empty() ? Strings() : environments_in(system, workspace);
}

Strings environments_of_project_around(const System& system, const std::string& here) {
  for (std::string folder = here; parent_path(folder) != folder && !folder.empty();
       folder = parent_path(folder)) {
    if (folder != here && manifest_in(system, folder).empty()) continue;
    Strings found = environments_in(system, folder);
    if (!found.empty()) return found;
  }
  return {};
}

Project observe_project(const System& system, const std::string& prefix) {
  const std::string above = parent_path(prefix);
  if (ends_with(above, "/.pixi/envs") || system.is_file(prefix + "/conda-meta/pixi")) {
    // A detached environment lies elsewhere, and only its own record leads to the project.
    const Strings recorded =
        split(line_after(system.read_text(prefix + "/conda-meta/pixi"), "\"manifest_path\""), "\"");
    const std::string manifest = system.first_file(
        {manifest_in(system, parent_path(parent_path(above))),
         recorded.size() > 1 ? normalize_path(system.plain_path(recorded[1])) : ""});
    return read_manifest(manifest, system.read_text(manifest), file_name(prefix));
  }
  for (const std::string& folder :
       {above, locked_project_around(system, system.current_folder())}) {
    const std::string manifest = folder + "/pyproject.toml";
    if (system.is_file(folder + "/uv.lock") &&
        system.same_file(uvs_environment(system, folder), prefix))
      return read_manifest(manifest, system.read_text(manifest), "");
  }
  return {};
}

}  // namespace gpustack
