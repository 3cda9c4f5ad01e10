#include "base/paths.h"
#include "observe/loading.h"
#include "system/system.h"

namespace gpustack {
namespace {

using Mistake = SearchPathEntry::Mistake;

bool names_a_library(const std::string& path) {
  const std::string name = file_name(path);
  return starts_with(name, "lib") && (ends_with(name, ".so") || contains(name, ".so."));
}

bool holds_gpu_library(const System& system, const std::string& folder) {
  return any_of(system.entries_starting(folder, "lib"), [](const std::string& path) {
    return kind_of_file(file_name(path)) != nullptr || starts_with(file_name(path), "libcudart.so");
  });
}

std::string absolute_from_shell(const System& system, const std::string& entry) {
  if (is_absolute(entry)) return normalize_path(entry);
  if (starts_with(entry, "~/")) return normalize_path(system.env("HOME") + entry.substr(1));
  // CMake changes its own folder, but the shell's is the one that the user meant.
  const std::string shell = system.env("PWD");
  return normalize_path((is_absolute(shell) ? shell : system.current_folder()) + "/" + entry);
}

/// The existing folder that `entry` is a slip away from; empty if there is none.
std::string respelt(const System& system, const std::string& entry) {
  std::string folder;
  for (const std::string& piece : split_list(entry, "/")) {
    std::string name = piece;
    if (!system.is_folder(folder + "/" += piece)) {
      Strings names;
      for (const std::string& path : system.entries_starting(folder.empty() ? "/" : folder, "")) {
        // Another version is another thing, not another spelling.
        const size_t stem = piece.find_first_of("0123456789");
        const bool other_version = stem != std::string::npos && piece != "lib64" &&
                                   file_name(path).substr(0, stem) == piece.substr(0, stem);
        if (!other_version) names.push_back(file_name(path));
      }
      name = piece == "lib" && has(names, "lib64") ? "lib64" : closest(piece, names);
    }
    if (name.empty()) return {};
    folder += "/" + name;
  }
  return holds_gpu_library(system, folder) ? folder : "";
}

}  // namespace

std::vector<SearchPathEntry> observe_search_path_mistakes(const System& system) {
  std::vector<SearchPathEntry> mistakes;
  if (system.is_windows()) return mistakes;
  // As the loader reads it, with nothing trimmed.
  const Strings library_path = split(system.env("LD_LIBRARY_PATH"), ":;");
  const auto add = [&](Mistake mistake, const std::string& entry, const std::string& folder) {
    // Once the right folder is listed too, the mistake does no harm.
    const bool is_listed = any_of(library_path, [&](const std::string& each) {
      return is_absolute(each) && system.same_file(each, folder);
    });
    if (!folder.empty() && !is_listed) mistakes.push_back({mistake, entry, folder});
  };
  for (const std::string& entry : system.env_paths("PATH")) {
    if (names_a_library(entry)) {
      add(Mistake::LibraryOnPath, entry, parent_path(absolute_from_shell(system, entry)));
    } else if (starts_with(file_name(normalize_path(entry)), "lib") &&
               !is_within(entry, "/usr/lib") && holds_gpu_library(system, entry)) {
      add(Mistake::LibraryOnPath, entry, absolute_from_shell(system, entry));
    }
  }
  for (const std::string& entry : library_path) {
    const std::string clean = trim(replace_all(replace_all(entry, "\"", ""), "'", ""));
    if (clean.empty() || starts_with(entry, "$ORIGIN") || starts_with(entry, "${ORIGIN}")) continue;
    if (clean != entry && !system.is_folder(entry)) {
      add(Mistake::StrayCharacter, entry,
          system.is_folder(absolute_from_shell(system, clean)) ? absolute_from_shell(system, clean)
                                                               : "");
    } else if (names_a_library(entry) || system.is_file(entry)) {
      add(Mistake::File, entry, parent_path(absolute_from_shell(system, entry)));
    } else if (!is_absolute(entry)) {
      add(starts_with(entry, "~/") ? Mistake::Misspelt : Mistake::Relative, entry,
          absolute_from_shell(system, entry));
    } else if (!system.is_folder(entry)) {
      add(Mistake::Misspelt, entry, respelt(system, entry));
    }
  }
  return mistakes;
}

}  // namespace gpustack
