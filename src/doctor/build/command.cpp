#include "doctor/build/command.h"

#include "base/paths.h"
#include "observe/python.h"
#include "share/prefix.h"

namespace gpustack {
namespace {

std::string whole_path(const System& system, const std::string& word) {
  const std::string path = system.plain_path(word);
  return normalize_path(is_absolute(path) ? path : system.current_folder() + "/" + path);
}

/// The value of the last of these options, written `-B x`, `-Bx` or `--build=x`.
std::string value_of(const Strings& words, const Strings& options) {
  std::string value;
  for (size_t i = 1; i < words.size(); ++i) {
    for (const std::string& option : options) {
      const std::string joined = option.size() == 2 ? option : option + "=";
      if (words[i] == option && i + 1 < words.size()) {
        value = words[i + 1];
      } else if (starts_with(words[i], joined)) {
        value = words[i].substr(joined.size());
      }
    }
  }
  return value;
}

/// As CMake, make, env and scikit-build-core's config settings write one.
void read_setting(const std::string& word, Variables& settings) {
  const size_t define = word.find("cmake.define.");
  const std::string text = define != std::string::npos ? word.substr(define + 13)
                           : starts_with(word, "-D")   ? word.substr(2)
                                                       : word;
  const size_t equals = text.find('=');
  const std::string name = text.substr(0, text.find_first_of(":="));
  const bool bears_on_the_stack =
      starts_with_any(name, {"CUDA", "CMAKE_", "GPUSTACK_", "NVCC_", "TORCH_"}) ||
      ends_with(name, "_ROOT") || has({"CC", "CXX"}, name);
  if (equals != std::string::npos && bears_on_the_stack) settings[name] = text.substr(equals + 1);
}

std::string tree_of(const System& system, const Strings& words, bool is_cmake) {
  const std::string named =
      value_of(words, is_cmake ? Strings{"-B", "--build", "--install"} : Strings{"-C"});
  Strings places = named.empty() ? Strings(words.begin() + 1, words.end()) : Strings{named};
  if (named.empty()) places.emplace_back(".");
  const std::string* tree = first_of(places, [&](const std::string& place) {
    return !place.empty() && is_build_tree(system, place);
  });
  return tree == nullptr || has(words, "--fresh") ? "" : whole_path(system, *tree);
}

/// Adds what the tree keeps, whatever the environment says.
void read_tree(const System& system, const std::string& tree, Variables& settings) {
  const std::string cache = system.read_text(tree + "/CMakeCache.txt");
  for (const std::string name :
       {"CMAKE_TOOLCHAIN_FILE", "CMAKE_CUDA_COMPILER", "CMAKE_CUDA_HOST_COMPILER",
        "CMAKE_CXX_COMPILER", "GPUSTACK_TARGET_GPUS", "GPUSTACK_TARGET_DRIVER"}) {
    const std::string value = trim(line_after(line_after(cache, "\n" + name + ":"), "="));
    if (!value.empty() && !ends_with(value, "NOTFOUND")) settings.emplace(name, value);
  }
}

/// `uv pip` takes an active environment first. uv's other commands take the project's.
std::string environment_of_uv(const System& system, const Strings& words) {
  const bool is_pip = words.size() > 1 && words[1] == "pip";
  if (!(system.env("VIRTUAL_ENV") + (is_pip ? system.env("CONDA_PREFIX") : "")).empty() &&
      (is_pip || has(words, "--active")))
    return {};
  const std::string named = is_pip ? "" : system.env_path("UV_PROJECT_ENVIRONMENT");
  std::string name = named.empty() ? ".venv" : named;
  if (is_absolute(name)) return name;
  std::string folder = whole_path(system, value_of(words, {"--project", "--directory"}));
  for (; !is_isolated_python(system, folder + "/" += name); folder = parent_path(folder)) {
    if (parent_path(folder).size() >= folder.size()) return {};
  }
  return normalize_path(folder + "/" + name);
}

std::string environment_of(const System& system, const Strings& words, const std::string& tool) {
  if (!starts_with_any(tool, {"python", "pip"}) && tool != "uv") return {};
  const std::string named =
      value_of(words, tool == "uv" ? Strings{"--python", "-p"} : Strings{"--python"});
  Strings prefixes;
  if (!named.empty())
    prefixes = {whole_path(system, named), prefix_of_interpreter(whole_path(system, named))};
  const std::string program = system.find_program(words[0]);
  if (tool == "uv") {
    prefixes.push_back(environment_of_uv(system, words));
  } else if (!program.empty()) {
    prefixes.push_back(prefix_of_interpreter(whole_path(system, program)));
  }
  const std::string* found = first_of(prefixes, [&](const std::string& prefix) {
    return !prefix.empty() && is_isolated_python(system, prefix);
  });
  return found == nullptr ? "" : *found;
}

}  // namespace

bool is_build_tree(const System& system, const std::string& path) {
  return system.is_file(path + "/CMakeCache.txt");
}

BuildCommand observe_command(const System& system, const Strings& all_words) {
  Strings words = all_words;
  while (words.size() > 1 && (words[0] == "env" || contains(split(words[0], "/")[0], "=")))
    words.erase(words.begin());
  const std::string tool = split(lower(file_name(system.plain_path(words[0]))), ".")[0];
  BuildCommand command;
  command.is_cmake = tool == "cmake";
  const bool uses_a_tree = has({"cmake", "make", "gmake", "ninja"}, tool);
  command.is_native = uses_a_tree || has({"nvcc", "meson", "configure"}, tool);
  if (command.is_cmake || !command.is_native)
    command.cmake = system.find_program(command.is_cmake ? words[0] : "cmake");
  command.environment = environment_of(system, words, tool);

  // scikit-build and many a setup.py pass CMAKE_ARGS on to CMake.
  Strings given = command.is_native ? Strings() : split_command(system.env("CMAKE_ARGS"));
  prepend(given, tool);
  append(given, all_words);
  for (const std::string& word : given) read_setting(word, command.settings);
  const std::string toolchain = value_of(given, {"--toolchain"});
  if (!toolchain.empty()) command.settings["CMAKE_TOOLCHAIN_FILE"] = toolchain;
  if (uses_a_tree) command.tree = tree_of(system, words, command.is_cmake);
  if (!command.tree.empty()) read_tree(system, command.tree, command.settings);
  command.toolchain = command.settings["CMAKE_TOOLCHAIN_FILE"];
  command.settings.erase("CMAKE_TOOLCHAIN_FILE");
  return command;
}

System as_seen_by(const System& system, const BuildCommand& command) {
  System seen = system;
  for (const char* name : {"CUDA_HOME", "CUDA_PATH"}) {
    if (contains(system.env(name), kPrefixName)) seen.set_variable(name, std::nullopt);
  }
  for (const auto& [name, value] : command.settings) seen.set_variable(name, value);
  const std::string& environment = command.environment;
  if (!environment.empty() && !system.same_file(environment, system.env_path("CONDA_PREFIX")))
    seen.set_variable("VIRTUAL_ENV", environment);
  return seen;
}

}  // namespace gpustack
