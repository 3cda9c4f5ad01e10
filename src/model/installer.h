#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/version.h"
#include "model/fix.h"

namespace gpustack {

enum class Tool : uint8_t { Pip, Uv, Conda };

/// A uv or pixi project. Each sync puts its environment back to what the manifest declares.
struct Project {
  std::string manifest;          ///< Empty if there is no such project.
  std::string pixi_environment;  ///< Such as "default"; empty for uv.
  std::string name;
  /// Each with the tool's options for the table that it stands in, such as --group dev.
  std::map<std::string, Strings> wheels;
  std::map<std::string, Strings> conda_packages;
  bool has_own_feature = false;  ///< One of pixi's features is named like the environment.
  bool asks_for_cuda = false;    ///< Without that, pixi takes no build for the GPU.

  [[nodiscard]] bool is_pixi() const { return !pixi_environment.empty(); }
};

/// What made a Python environment, and so the commands that change it.
struct Installer {
  Tool tool = Tool::Pip;
  std::string python;  ///< The environment's interpreter; empty if none is known.
  std::string prefix;
  std::string conda = "conda";  ///< Or mamba or micromamba, where one of those made it.
  bool windows = false;
  Version python_release{};
  Project project{};

  /// For wheels, which a conda environment takes with its own pip. Empty if there are none.
  [[nodiscard]] Fix install(const Strings& requirements, const Strings& options = {}) const;
  /// Writes these packages' files again, and leaves all others alone.
  [[nodiscard]] Fix reinstall(const Strings& requirements, const Strings& options = {}) const;
  [[nodiscard]] Fix uninstall(const Strings& names) const;
  /// For packages of conda-forge.
  [[nodiscard]] Fix with_conda(const std::string& verb, const Strings& arguments) const;
  /// Writes the files of these conda packages again, or in a pixi project of any.
  [[nodiscard]] Fix install_again(const Strings& packages) const;

  /// Has the project's tool "add" or "remove" these, each in the table where it is declared.
  [[nodiscard]] Fix in_project(const std::string& verb, const Strings& requirements,
                               bool are_condas, const Strings& options = {}) const;
  /// Lets pixi take builds for the GPU. Empty if it may already.
  [[nodiscard]] Fix allow_cuda(int major) const;
  /// Brings a pixi environment up to its manifest. uv's commands need no such step.
  [[nodiscard]] Fix sync() const;
};

/// The options that make pip use that index; none if `url` is empty.
Strings index_option(const std::string& url);
/// The URL that a step was given in that way, or empty.
std::string index_of(const Step& step);

}  // namespace gpustack
