#include "doctor/python/packages.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/paths.h"
#include "observe/python.h"

namespace gpustack {
namespace {

constexpr size_t kMostFoldersInAPackage = 20000;

bool is_shared_library(const System& system, const std::string& name) {
  if (system.is_windows()) return is_dll(name) || ends_with(name, ".pyd");
  const size_t at = name.rfind(".so");
  return at != std::string::npos &&
         name.find_first_not_of(".0123456789", at + 3) == std::string::npos;
}

bool is_python_code(const System& /*system*/, const std::string& name) {
  return ends_with(name, ".py");
}

/// The files below `top`, nearest first, whose names `is_wanted`.
Strings files_below(const System& system, const std::string& top,
                    bool (*is_wanted)(const System&, const std::string&)) {
  Strings files;
  Strings folders{top};
  for (size_t i = 0; i < folders.size() && i < kMostFoldersInAPackage; ++i) {
    Strings names = system.list(folders[i]);
    std::sort(names.begin(), names.end());
    for (const std::string& name : names) {
      const std::string path = folders[i] + "/" + name;
      if (is_wanted(system, name)) {
        files.push_back(path);
      } else if ((!contains(name, ".") || ends_with(name, ".libs")) &&
                 !has({"include", "__pycache__", "stubs", "node_modules"}, name) &&
                 system.is_folder(path) &&
                 !(system.is_link(path) && is_within(folders[i], system.real_path(path)))) {
        folders.push_back(path);
      }
    }
  }
  return files;
}

/// A file of code that a package installed.
struct InstalledFile {
  std::string path;  ///< Below site-packages.
  std::string hash;
  std::string size;
};

std::vector<InstalledFile> read_installed_files(const System& system, const std::string& metadata,
                                                bool with_python) {
  std::vector<InstalledFile> files;
  for (const std::string& line : split_list(system.read_text(metadata + "/RECORD"), "\n")) {
    Strings fields = split(line, ",");
    if (fields.size() < 3) continue;
    InstalledFile file{"", fields[fields.size() - 2], fields.back()};
    fields.resize(fields.size() - 2);
    // A path that holds a comma is in quotes.
    file.path = system.plain_path(replace_all(join(fields, ","), "\"", ""));
    if (!starts_with(file.path, "..") &&
        (is_shared_library(system, file.path) ||
         ends_with(file.path, with_python ? ".py" : "/__init__.py")))
      files.push_back(file);
  }
  return files;
}

Package read_package(const System& system, const std::string& metadata, const Markers& markers) {
  Package package;
  package.site = parent_path(metadata);
  const std::string folder = file_name(metadata).substr(0, file_name(metadata).rfind('.'));
  package.name = normalized_name(split(folder, "-")[0]);
  // A copy of the directory, such as "x-1.0 (1).dist-info", is still of that version.
  package.version = split(line_after(folder, "-"), "- ;")[0];
  package.is_from_conda = trim(system.read_text(metadata + "/INSTALLER")) == "conda";
  for (const std::string& line : split(system.read_text(metadata + "/METADATA"), "\n")) {
    // A line of blanks only continues a field, such as a licence's text.
    if (line.empty() || line == "\r") break;
    if (starts_with(line, "Version:")) package.version = trim(line_after(line, ":"));
    if (!starts_with(line, "Requires-Dist:")) continue;
    const Requirement requirement = parse_requirement(line_after(line, ":"), markers);
    if (!requirement.name.empty()) package.requirements.push_back(requirement);
  }
  for (const InstalledFile& file : read_installed_files(system, metadata, false)) {
    const std::string& path = file.path;
    const std::string whole = package.site + "/" + path;
    add_unique(package.top_level, split(path, "/")[0]);
    const bool is_library = is_shared_library(system, path);
    if (!is_library && std::count(path.begin(), path.end(), '/') > 1) continue;
    if (!system.is_file(whole)) package.lost.push_back(whole);
    if (system.is_file(whole) && is_library) package.binaries.push_back(whole);
  }
  package.has_record = !package.top_level.empty() && !package.is_from_conda;
  if (package.top_level.empty())
    package.top_level = split_list(system.read_text(metadata + "/top_level.txt"), "\n");
  return package;
}

/// Whether the package's name is that of the directory, with or without a suffix such as -gpu.
bool is_named_after(const Package& package, const std::string& top) {
  const std::string name = normalized_name(split(top, ".")[0]);
  return (package.top_level.empty() || has(package.top_level, "nvidia")) &&
         (package.name == name ||
          (starts_with(package.name, name + "-") && package.is_gpu_build()));
}

/// The entries of `site` that pip's records show to be plain Python. Most directories lie in those.
std::set<std::string> plain_python_in(const std::string& site,
                                      const std::vector<Package>& packages) {
  std::set<std::string> plain;
  for (const Package& package : packages) {
    if (package.site == site && package.has_record)
      plain.insert(package.top_level.begin(), package.top_level.end());
  }
  for (const Package& package : packages) {
    if (package.has_record && package.binaries.empty() && package.lost.empty()) continue;
    for (const std::string& top : package.top_level) plain.erase(top);
  }
  plain.erase("nvidia");
  return plain;
}

/// Files that no record lists: built in place, installed by conda, or reached through a .pth file.
void add_unrecorded(const System& system, const std::string& site, std::vector<Package>& packages) {
  std::set<std::string> recorded;
  for (const Package& package : packages)
    recorded.insert(package.binaries.begin(), package.binaries.end());
  const bool is_source_tree = !ends_with(site, "-packages");
  const std::set<std::string> plain = plain_python_in(site, packages);
  Strings tops = system.list(site);
  std::sort(tops.begin(), tops.end());
  for (const std::string& top : tops) {
    const std::string path = site + "/" + top;
    if (starts_with(top, ".") || starts_with(top, "~") || (is_source_tree && top == "build") ||
        plain.count(top) != 0)
      continue;
    for (const std::string& file : is_shared_library(system, top)
                                       ? Strings{path}
                                       : files_below(system, path, is_shared_library)) {
      if (recorded.count(file) != 0 || !system.is_file(file)) continue;
      const std::string name =
          top == "nvidia" ? "nvidia-" + normalized_name(split(file.substr(path.size() + 1), "/")[0])
                          : split(top, ".")[0];
      auto owner = std::find_if(packages.begin(), packages.end(), [&](const Package& package) {
        return (top != "nvidia" && has(package.top_level, name)) || is_named_after(package, name) ||
               package.name == normalized_name(name);
      });
      if (owner == packages.end()) {
        owner = packages.insert(packages.end(), Package());
        owner->name = normalized_name(name);
      }
      if (owner->binaries.empty()) owner->site = site;
      add_unique(owner->top_level, top);
      owner->binaries.push_back(file);
    }
  }
}

void note_overlap(const System& system, const std::string& path, const InstalledFile& first,
                  const InstalledFile& second, Overlap& overlap) {
  if (overlap.file.empty() || is_shared_library(system, path)) overlap.file = path;
  const std::string size = std::to_string(system.size(path));
  if (!first.size.empty() && first.size != size) overlap.has_firsts_files = false;
  if (!second.size.empty() && second.size != size) overlap.has_seconds_files = false;
}

/// `records` are the packages' dist-info directories. Each is read once.
std::vector<Overlap> find_overlaps(const System& system, const std::vector<Package>& packages,
                                   const Strings& records) {
  // With more, the file is the __init__.py of a namespace, which they all mean to share.
  constexpr size_t kMostClaims = 8;
  std::map<std::string, size_t> sharers;
  for (const Package& package : packages) {
    for (const std::string& top : package.top_level) ++sharers[package.site + "/" + top];
  }
  std::map<std::string, std::vector<std::pair<size_t, InstalledFile>>> claims;
  std::map<std::pair<size_t, size_t>, Overlap> overlaps;
  for (size_t index = 0; index < records.size(); ++index) {
    const std::string site = packages[index].site + "/";
    const auto is_shared = [&](const std::string& top) { return sharers[site + top] > 1; };
    if (!any_of(packages[index].top_level, is_shared)) continue;
    for (const InstalledFile& file : read_installed_files(system, records[index], true)) {
      if (file.path == "nvidia/__init__.py") continue;
      auto& earlier = claims[site + file.path];
      for (const auto& [owner, own] : earlier) {
        const bool are_alike = own.hash == file.hash && own.size == file.size &&
                               (!own.hash.empty() || !is_shared_library(system, file.path));
        if (are_alike || owner == index) continue;
        Overlap& overlap =
            overlaps.try_emplace({owner, index}, Overlap{owner, index, ""}).first->second;
        note_overlap(system, site + file.path, own, file, overlap);
      }
      if (earlier.size() < kMostClaims)
        earlier.emplace_back(index, InstalledFile{"", file.hash, file.size});
    }
  }
  std::vector<Overlap> all;
  all.reserve(overlaps.size());
  for (const auto& entry : overlaps) all.push_back(entry.second);
  return all;
}

}  // namespace

void observe_packages(const System& system, const Strings& folders, Environment& environment) {
  std::vector<Package>& packages = environment.packages;
  const Markers markers = markers_of(system.platform(), environment.python.version);
  Strings records;
  std::set<std::string> names;
  for (const std::string& folder : folders) {
    for (const std::string& path : system.entries_starting(folder, "")) {
      if (!ends_with(path, ".dist-info") && !ends_with(path, ".egg-info")) continue;
      Package package = read_package(system, path, markers);
      // Of two with one name, Python imports the first.
      if (!names.insert(package.name).second) continue;
      packages.push_back(std::move(package));
      records.push_back(path);
    }
  }
  environment.overlaps = find_overlaps(system, packages, records);
  for (const std::string& folder : folders) add_unrecorded(system, folder, packages);
  // A package that an earlier directory hides is never imported.
  for (Package& package : packages) {
    const auto is_hidden = [&](const std::string& path) { return !is_within(path, package.site); };
    erase_if(package.binaries, is_hidden);
  }
}

Strings python_files_below(const System& system, const std::string& folder) {
  return files_below(system, folder, is_python_code);
}

bool has_code_that(const System& system, const Package& package,
                   const std::function<bool(const std::string&)>& test) {
  constexpr size_t kMostFiles = 200;
  return any_of(package.top_level, [&](const std::string& top) {
    Strings files = python_files_below(system, package.site + "/" + top);
    files.resize(std::min(files.size(), kMostFiles));
    return any_of(files, [&](const std::string& file) { return test(system.read_text(file)); });
  });
}

bool loads_libraries_itself(const System& system, const Package& package) {
  // The names may be in a data file, so it is enough to require the wheels.
  const bool requires_wheels = any_of(package.requirements, [](const Requirement& requirement) {
    return starts_with(requirement.name, "nvidia-");
  });
  return has_code_that(system, package, [&](const std::string& code) {
    const bool loads = contains(code, "CDLL(") || contains(code, "LoadLibrary(") ||
                       contains(code, "load_library()") ||
                       (system.is_windows() && contains(code, "add_dll_directory("));
    return (loads && (requires_wheels || contains(code, "nvidia") || contains(code, "libcu"))) ||
           contains(code, "load_nvidia_dynamic_lib");
  });
}

}  // namespace gpustack
