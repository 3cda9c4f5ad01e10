#include "model/installer.h"

#include "base/paths.h"

namespace gpustack {
namespace {

bool has_no_pip(const Installer& installer) {
  return installer.tool == Tool::Uv || installer.project.is_pixi();
}

Fix pixi(const Installer& installer, Strings words, const Strings& arguments) {
  prepend(words, "pixi");
  append(words, {"--manifest-path", installer.project.manifest});
  append(words, arguments);
  return Fix({Step::Kind::Run, words}, installer.windows);
}

/// Where pixi puts what is new: in the environment's own feature, so that others stay as they are.
Strings own_feature(const Project& project) {
  return project.has_own_feature ? Strings{"--feature", project.pixi_environment} : Strings();
}

Strings in_environment(const Project& project, const Strings& packages) {
  Strings words;
  if (project.pixi_environment != "default") words = {"--environment", project.pixi_environment};
  append(words, packages);
  return words;
}

/// A bare `pip` may be another environment's.
Fix pip(const Installer& installer, Step::Kind kind, const Strings& flags, const Strings& packages,
        const Strings& options) {
  if (packages.empty()) return {};
  const std::string& python = installer.python;
  const char* verb = kind == Step::Kind::Uninstall ? "uninstall" : "install";
  Strings words = has_no_pip(installer) ? Strings{"uv", "pip", verb, "--python",
                                                  python.empty() ? installer.prefix : python}
                  : python.empty()      ? Strings{"pip", verb}
                                        : Strings{python, "-m", "pip", verb};
  if (installer.project.is_pixi()) words.insert(words.begin(), {"pixi", "exec"});
  for (const Strings* more : {&flags, &packages, &options}) append(words, *more);
  // What goes into another directory leaves the environment as it is.
  return Fix({has(options, "--target") ? Step::Kind::Run : kind, words, installer.prefix, packages},
             installer.windows);
}

}  // namespace

Strings index_option(const std::string& url) {
  return url.empty() ? Strings() : Strings{"--index-url", url};
}

std::string index_of(const Step& step) {
  const std::string* option =
      first_of(step.words, [](const std::string& word) { return word == "--index-url"; });
  return option == nullptr ? "" : option[1];
}

Fix Installer::install(const Strings& requirements, const Strings& options) const {
  return pip(*this, Step::Kind::Install, {}, requirements, options);
}

Fix Installer::reinstall(const Strings& requirements, const Strings& options) const {
  return pip(*this, Step::Kind::Reinstall,
             {has_no_pip(*this) ? "--reinstall" : "--force-reinstall", "--no-deps"}, requirements,
             options);
}

Fix Installer::uninstall(const Strings& names) const {
  return pip(*this, Step::Kind::Uninstall, has_no_pip(*this) ? Strings() : Strings{"-y"}, names,
             {});
}

Fix Installer::with_conda(const std::string& verb, const Strings& arguments) const {
  if (project.is_pixi() && verb == "install")
    return in_turn({in_project("add", arguments, true), sync()});
  if (project.is_pixi() && verb == "update")
    return in_turn({pixi(*this, {verb}, arguments), sync()});
  Strings words{conda, verb, "-y", "-p", prefix, "-c", "conda-forge"};
  append(words, arguments);
  return Fix({Step::Kind::Run, words}, windows);
}

Fix Installer::install_again(const Strings& packages) const {
  Strings arguments = packages;
  if (!project.is_pixi()) {
    prepend(arguments, "--force-reinstall");
    return with_conda("install", arguments);
  }
  for (std::string& package : arguments) package = split(package, "=")[0];
  return pixi(*this, {"reinstall"}, in_environment(project, arguments));
}

Fix Installer::in_project(const std::string& verb, const Strings& requirements, bool are_condas,
                          const Strings& options) const {
  const auto& declared = are_condas ? project.conda_packages : project.wheels;
  std::map<Strings, Strings> tables;
  for (const std::string& requirement : requirements) {
    const auto known = declared.find(split(requirement, "[<>=!~ ;")[0]);
    tables[known == declared.end() ? own_feature(project) : known->second].push_back(requirement);
  }
  std::vector<Fix> commands;
  for (const auto& [table, packages] : tables) {
    Strings words = table;
    append(words, packages);
    append(words, options);
    if (project.is_pixi()) {
      commands.push_back(pixi(*this, are_condas ? Strings{verb} : Strings{verb, "--pypi"}, words));
      continue;
    }
    // Its sync would take out the extras and groups that the user chose.
    if (verb == "remove") prepend(words, "--no-sync");
    words.insert(words.begin(), {"uv", verb, "--project", parent_path(project.manifest)});
    commands.emplace_back(Step{Step::Kind::Run, words}, windows);
  }
  return in_turn(commands);
}

Fix Installer::allow_cuda(int major) const {
  if (!project.is_pixi() || project.asks_for_cuda) return {};
  Strings words{"system-requirements", "add", "cuda", std::to_string(major)};
  append(words, own_feature(project));
  return pixi(*this, {"workspace"}, words);
}

Fix Installer::sync() const {
  return project.is_pixi() ? pixi(*this, {"install"}, in_environment(project, {})) : Fix();
}

}  // namespace gpustack
