#include "doctor/python/project_rules.h"

#include "base/paths.h"

namespace gpustack {
namespace {

/// A line of one of pixi's tables, such as [feature.gpu.target.linux-64.pypi-dependencies].
void read_pixi_line(const Strings& table, const std::string& key, Project& project) {
  Strings options;
  for (size_t i = 0; i + 2 < table.size(); ++i) {
    if (table[i] == "target") append(options, {"--platform", table[i + 1]});
    if (table[i] != "feature") continue;
    append(options, {"--feature", table[i + 1]});
    if (table[i + 1] == project.pixi_environment) project.has_own_feature = true;
  }
  if (table.back() == "dependencies") project.conda_packages.emplace(key, options);
  if (table.back() == "pypi-dependencies") project.wheels.emplace(normalized_name(key), options);
  if (table.back() == "system-requirements" && key == "cuda" &&
      (options.empty() || has(options, project.pixi_environment)))
    project.asks_for_cuda = true;
}

/// A line of a pyproject.toml, which may be within the array of requirements that `key` began.
void read_standard_line(const std::string& table, const std::string& key, const std::string& line,
                        Project& project) {
  const bool is_extra = table == "project.optional-dependencies";
  const bool is_group = table == "dependency-groups";
  const Strings pieces = split(line, contains(line, "\"") ? "\"" : "'");
  if (table == "project" && key == "name" && pieces.size() > 1)
    project.name = normalized_name(pieces[1]);
  if (!is_extra && !is_group && (table != "project" || key != "dependencies")) return;
  const char* option = project.is_pixi() ? "--feature" : is_extra ? "--optional" : "--group";
  for (size_t i = 1; i < pieces.size(); i += 2)
    project.wheels.emplace(parse_requirement(pieces[i]).name,
                           is_extra || is_group ? Strings{option, key} : Strings());
}

class Rewriting {
 public:
  Rewriting(const Fix& fix, const Environment& environment)
      : fix_(fix),
        environment_(environment),
        installer_(environment.installer),
        project_(installer_.project) {}

  Fix run() {
    for (const Step& step : fix_.steps) {
      const bool is_ours = step.target == installer_.prefix;
      if (is_ours && step.kind == Step::Kind::Uninstall) {
        remove(step);
      } else if (is_ours && step.kind == Step::Kind::Install) {
        add(step);
      } else if (is_ours && step.kind == Step::Kind::Reinstall) {
        write_again(step);
      } else {
        settle();
        commands_.emplace_back(step, fix_.windows);
      }
    }
    settle();
    Fix all = in_turn(commands_);
    if (edits_.empty()) return all;
    return "in " + project_.manifest + ", " + join(edits_, "; and ") + "; then run " + all.text();
  }

 private:
  [[nodiscard]] std::string table(const std::string& name) const {
    return (ends_with(project_.manifest, "pixi.toml") ? "[" : "[tool.pixi.") + name + "]";
  }

  [[nodiscard]] bool installs(const std::string& name) const {
    return any_of(fix_.steps, [&](const Step& step) {
      return step.kind != Step::Kind::Uninstall &&
             any_of(step.values, [&](const std::string& value) {
               return parse_requirement(value).name == name;
             });
    });
  }

  /// A package that stays, and whose requirement the solver would hold against `wanted`. With no
  /// `wanted`, any that requires the package at all.
  [[nodiscard]] const Package* objector(const std::string& name, const Requirement* wanted) const {
    return first_of(environment_.packages, [&](const Package& package) {
      const Requirement* own = package.requirement_on(name);
      return own != nullptr && own->extra.empty() && package.name != project_.name &&
             !installs(package.name) && (wanted == nullptr || !own->overlaps(*wanted));
    });
  }

  void override_requirement(const Package& asker, const Requirement& wanted,
                            const std::string& marker) {
    const std::string version = wanted.specifier.empty() ? "*" : wanted.specifier;
    const std::string line =
        project_.is_pixi() ? wanted.name + " = { version = \"" + version + "\"" +
                                 (marker.empty() ? "" : ", env-markers = \"" + marker + "\"") +
                                 " } under " + table("pypi-options.dependency-overrides")
                           : "override-dependencies = [\"" + wanted.str() +
                                 (marker.empty() ? "" : "; " + marker) + "\"] under [tool.uv]";
    edits_.push_back("write " + line + ", since " + asker.name + " requires " +
                     asker.requirement_on(wanted.name)->str());
  }

  /// With NVIDIA's wheels of those that another release replaces. `uv add` would leave them, and
  /// the next sync would then remove the files that they share with the new CUDA's wheels.
  [[nodiscard]] Strings with_wheels(const Strings& names) const {
    Strings all = names;
    for (const std::string& name : names) {
      const Package* old = find_package(environment_.packages, name);
      if (old == nullptr || !installs(name) ||
          any_of(fix_.steps, [&](const Step& step) { return has(step.values, old->pinned()); }))
        continue;
      for (const Package* required : with_requirements(environment_.packages, *old)) {
        if (required->is_nvidias()) add_unique(all, required->name);
      }
    }
    return all;
  }

  void remove(const Step& step) {
    if (!project_.is_pixi()) commands_.push_back(installer_.uninstall(with_wheels(step.values)));
    for (const std::string& name : step.values) {
      const CondaPackage* conda = environment_.conda_package_of(name);
      if (conda != nullptr) {
        commands_.push_back(installer_.in_project("remove", {conda->name}, true));
        continue;
      }
      if (installs(name)) {
        shared_files_.push_back(name);
        continue;
      }
      if (const Package* asker = objector(name, nullptr))
        override_requirement(*asker, parse_requirement(name), "sys_platform == 'never'");
      if (project_.wheels.count(name) != 0)
        commands_.push_back(installer_.in_project("remove", {name}, false));
    }
    has_changed_ = true;
  }

  /// Makes the files follow the manifest, before anything that counts on them.
  void settle() {
    if (has_changed_) commands_.push_back(installer_.sync());
    if (!again_.empty())
      commands_.push_back(project_.is_pixi() ? installer_.install_again(again_)
                                             : installer_.install(again_));
    has_changed_ = false;
    again_.clear();
  }

  void add(const Step& step) {
    const std::string index = index_of(step);
    Strings added;
    for (const std::string& value : step.values) {
      const Requirement wanted = parse_requirement(value);
      const Package* present = find_package(environment_.packages, wanted.name);
      // Its line in the manifest may hold more, such as extras.
      const bool stays = has(shared_files_, wanted.name) && present != nullptr &&
                         present->pinned() == value && project_.wheels.count(wanted.name) != 0;
      // With no bound at all, uv would keep the old one.
      const bool sheds_bound = wanted.specifier.empty() && project_.wheels.count(wanted.name) != 0;
      (stays ? again_ : added).push_back(sheds_bound ? value + ">0" : value);
      if (const Package* asker = objector(wanted.name, &wanted))
        override_requirement(*asker, wanted, "");
      // pixi takes an index only from its manifest.
      if (project_.is_pixi() && !index.empty())
        edits_.push_back("write " + wanted.name + " = { version = \"" +
                         (wanted.specifier.empty() ? "*" : wanted.specifier) + "\", index = \"" +
                         index + "\" } under " + table("pypi-dependencies"));
    }
    if (!project_.is_pixi() || index.empty()) {
      // With a name, uv takes these packages from that index in every later lock.
      commands_.push_back(installer_.in_project(
          "add", added, false,
          index.empty() ? Strings() : Strings{"--index", file_name(index) + "=" + index}));
    }
    has_changed_ = true;
  }

  /// The release that is there is the lock's, so a sync leaves it alone. Another build is not.
  void write_again(const Step& step) {
    const bool is_other_build = !index_of(step).empty() && !contains(step.values[0], "+");
    if (is_other_build) add(step);
    if (!project_.is_pixi()) {
      commands_.emplace_back(step, fix_.windows);
      return;
    }
    for (const std::string& value : step.values) {
      const std::string name = parse_requirement(value).name;
      const CondaPackage* conda = environment_.conda_package_of(name);
      again_.push_back(conda == nullptr ? name : conda->name);
    }
  }

  const Fix& fix_;
  const Environment& environment_;
  const Installer& installer_;
  const Project& project_;
  std::vector<Fix> commands_;
  Strings edits_;         ///< What no command of the tool's writes into the manifest.
  Strings shared_files_;  ///< Packages that lose files with one that is removed.
  Strings again_;
  bool has_changed_ = false;
};

}  // namespace

Project read_manifest(const std::string& path, const std::string& text,
                      const std::string& pixi_environment) {
  Project project;
  project.manifest = path;
  project.pixi_environment = path.empty() ? "" : pixi_environment;
  std::string table;
  std::string key;
  for (const std::string& line : split_list(text, "\n")) {
    if (line[0] == '#') continue;
    if (line[0] == '[') {
      table = replace_all(split(line, "[]")[1], "\"", "");
      continue;
    }
    const std::string first = trim(replace_all(split(line, "=")[0], "\"", ""));
    // In "torch==2.6" the sign is inside the quotes.
    const bool has_key = contains(line, "=") && split(split(line, "=")[0], "\"'").size() % 2 == 1;
    if (has_key) key = first;
    const bool is_pixis = ends_with(path, "pixi.toml") || starts_with(table, "tool.pixi.");
    if (is_pixis && has_key) read_pixi_line(split(table, "."), key, project);
    if (!is_pixis) read_standard_line(table, key, line, project);
  }
  return project;
}

Fix lasting(const Fix& fix, const Environment& environment) {
  const bool is_for_project = !environment.installer.project.manifest.empty() && fix.prose.empty();
  return is_for_project ? Rewriting(fix, environment).run() : fix;
}

}  // namespace gpustack
