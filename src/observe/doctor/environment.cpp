#include "observe/doctor/environment.h"

#include "base/files.h"
#include "base/paths.h"
#include "model/cuda_table.h"
#include "model/doctor/framework_table.h"
#include "observe/doctor/candidates.h"
#include "observe/layouts.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "observe/python.h"

namespace gpustack {
namespace {

Strings wheel_folders(const std::string& site) {
  Strings folders;
  for (const std::string& wheel : entries_starting(site + "/nvidia", "")) {
    folders.push_back(wheel + (os::kWindows ? "/bin" : "/lib"));
  }
  for (const LibraryKind& kind : library_kinds()) {
    for (const std::string& wheel : match_layouts(site, kind.layouts.wheels, 0)) {
      for (const std::string& folder : match_layouts(wheel, {"lib", "."}, 0))
        add_unique(folders, folder);
    }
  }
  return folders;
}

std::string first_file_below(const std::string& site, const char* names) {
  Strings paths;
  for (const std::string& name : split_list(names, " ")) paths.push_back(site + "/" += name);
  return first_file(paths);
}

/// The version that Python code gives to one of `keys`, by assignment or in a dictionary.
Version python_version(const std::string& code, const Strings& keys) {
  for (const std::string& key : keys) {
    for (const std::string& start : {"\n" + key + " ", "\n" + key + ":", "\n" + key + "=",
                                     "'" + key + "'", "\"" + key + "\""}) {
      const std::string rest = line_after("\n" + code, start);
      const size_t quote = rest.find_first_of("'\"");
      // An `__all__` list mentions the key too, but no number follows it there.
      const Version version =
          quote == std::string::npos ? Version() : leading_version(rest.substr(quote + 1));
      if (version.known()) return version;
    }
  }
  return {};
}

/// The version in the name of a package's metadata folder: "1.8.5.post107".
std::string listed_version(const std::string& site, const std::string& package) {
  const std::string prefix = replace_all(package, "-", "_") + "-";
  for (const std::string& path : entries_starting(site, prefix)) {
    if (ends_with(path, ".dist-info"))
      return replace_all(file_name(path).substr(prefix.size()), ".dist-info", "");
  }
  return {};
}

class FrameworkReader {
 public:
  FrameworkReader(const FrameworkRow& row, const std::string& prefix, std::string site,
                  const Surroundings& surroundings)
      : row_(row),
        site_(std::move(site)),
        own_folders_(environment_library_folders(prefix)),
        surroundings_(surroundings) {}

  std::optional<Workload> read() {
    const std::string version_file = first_file_below(site_, row_.version_files);
    const std::string path = first_file_below(site_, row_.binaries);
    if (version_file.empty() && path.empty()) return std::nullopt;
    const std::string code = read_text(version_file);
    const std::string listed = listed_version(site_, split(row_.package, "[")[0]);
    Version version = python_version(code, {"full_version", "__version__"});
    if (!version.known()) version = leading_version(listed);
    if (row_.last_major != 0 && version.major > row_.last_major) return std::nullopt;

    const Binary binary = read_binary(path);
    if (!path.empty()) workload_ = begin_workload(path, binary);
    workload_.title = trim(row_.title + (" " + version.str()));
    workload_.package = row_.package;
    if (row_.extra_since.known() && version >= row_.extra_since)
      workload_.with_libraries = workload_.package + "==" + version.str();
    read_built_for(code, listed);
    if (path.empty()) {
      workload_.path = parent_path(version_file);
      if (workload_.uses_gpu)
        workload_.unread.push_back({Gap::Kind::PackageFiles, workload_.title});
    } else if (!workload_.damage.any()) {
      follow_loader(path, binary);
    }
    return workload_;
  }

 private:
  void read_built_for(const std::string& code, const std::string& listed) {
    Version cuda = python_version(code, {"cuda_version", "cuda_version_number", "cuda"}).release();
    workload_.cudnn = python_version(code, {"cudnn_version", "cudnn_version_number"});
    // Paddle 1 says it only in its wheel's name: post107 is CUDA 10 with cuDNN 7.
    const int post =
        starts_with(listed, "1.") ? parse_int(line_after(listed, ".post")).value_or(0) : 0;
    if (!cuda.known() && post >= 80) cuda = {post / 10, 0};
    if (!workload_.cudnn.known() && post >= 80) workload_.cudnn = Version(post % 10);
    // The binary wins, but it often tells only the major.
    if (compare_known(cuda, workload_.cuda) == 0 && cuda.parts > workload_.cuda.parts)
      workload_.cuda = cuda;
    workload_.uses_gpu = workload_.uses_gpu || workload_.cuda.known();
  }

  void follow_loader(const std::string& path, const Binary& binary) {
    LoaderSettings settings = surroundings_.loader;
    if (row_.finds_wheels) settings.extra_folders = wheel_folders(site_);
    // conda's Python has an RPATH to the environment's lib folder, which all that it loads inherit.
    Binary root = binary;
    const std::string lib = parent_path(parent_path(site_));
    if (is_folder(parent_path(lib) + "/conda-meta") && !root.has_runpath) root.rpath.push_back(lib);
    Loader loader(settings, path, root);

    size_t opener = 0;
    for (size_t i = 1; i < loader.objects().size(); ++i) {
      const LoadedObject& object = loader.objects()[i];
      if (opener == 0 && !object.path.empty() && has(split_list(row_.openers, " "), object.name))
        opener = i;
      if (!workload_.cudnn.known() && starts_with(object.name, "libcudnn.so.")) {
        workload_.cudnn = leading_version(line_after(object.name, ".so."));
      }
    }
    for (const std::string& pattern :
         workload_.uses_gpu ? split_list(row_.opens, " ") : Strings()) {
      const std::string name = opened_name(pattern, workload_.cuda, workload_.cudnn);
      if (!name.empty()) open(loader, name, opener);
    }
    finish_workload(loader, own_folders_, surroundings_, workload_);
  }

  void open(Loader& loader, const std::string& name, size_t opener) {
    const bool is_cudnn = starts_with(name, "libcudnn");
    const char* variable = is_cudnn ? row_.cudnn_variable : row_.cuda_variable;
    const std::string flagged = *variable == 0 ? "" : env_path(variable);
    Strings tries{name};
    if (!flagged.empty()) tries.insert(tries.begin(), flagged + "/" + name);
    if (is_cudnn && *row_.cudnn_fallback != 0) {
      tries.push_back(surroundings_.loader.system_root + row_.cudnn_fallback + "/" + name);
    }
    std::string found_as = name;
    LoadedObject found;
    for (const std::string& tried : tries) {
      if (!found.path.empty()) break;
      found = loader.find(tried, opener);
      if (!found.path.empty()) found_as = tried;
    }
    const std::string right =
        opened_name(name + (is_cudnn ? ".{cudnn}" : ".{cublas}"), workload_.cuda, workload_.cudnn);
    if (ends_with(name, ".so") && (found.path.empty() || found.binary.soname != right)) {
      // Where the name leads to another major, the right copy may only be out of reach.
      UnmetNeed need = unversioned_need(name, right, is_cudnn);
      if (found.path.empty() || !need.found_at.empty()) {
        if (!found.path.empty()) need.other_major = real_path(found.path);
        workload_.unmet.push_back(need);
        return;
      }
    }
    loader.open(found_as, opener);  // If it is missing, this leaves it on record.
  }

  /// An unversioned name fits any major, so only a copy with the `right` SONAME is offered for it.
  [[nodiscard]] UnmetNeed unversioned_need(const std::string& name, const std::string& right,
                                           bool is_cudnn) const {
    UnmetNeed need;
    need.name = name;
    Strings folders = own_folders_;
    append(folders, surroundings_.library_folders);
    for (const std::string& folder : folders) {
      for (const std::string& path : entries_starting(folder, name)) {
        const std::string soname = read_binary(path).soname;
        const bool fits =
            !right.empty() && soname == right &&
            (!is_cudnn || compare_known(observe_library(cudnn_kind(), path, "").cuda(),
                                        compatibility_level(workload_.cuda)) == 0);
        const std::string link = folder + "/" + name;
        if (fits && (!is_file(link) || same_file(link, path))) {
          need.found_at = is_file(link) ? link : path;
          need.real_name = is_file(link) ? "" : file_name(path);
          need.other_major.clear();
          return need;
        }
        if (need.other_major.empty() && !soname.empty() && !right.empty())
          need.other_major = real_path(path);
      }
    }
    return need;
  }

  const FrameworkRow& row_;
  std::string site_;
  Strings own_folders_;
  const Surroundings& surroundings_;
  Workload workload_;
};

std::optional<Wheel> observe_wheel(const LibraryKind& kind, const std::string& site) {
  Wheel wheel;
  wheel.kind = &kind;
  wheel.folder = site;
  for (int cuda = 11; cuda <= newest_known_cuda().major + 1; ++cuda) {
    const std::string version = listed_version(site, kind.wheel_for(cuda));
    if (!version.empty()) wheel.records.push_back({kind.wheel_for(cuda), version, cuda});
  }
  for (const std::string& base : match_layouts(site, kind.layouts.wheels, 0)) {
    for (const char* below : {"/lib", "/bin", ""}) {
      const std::string path = wheel.library ? "" : library_file_in(kind, base + below);
      if (path.empty()) continue;
      wheel.folder = base;
      wheel.library = observe_library(kind, path, "");
    }
  }
  if (wheel.records.empty() && !wheel.library) return std::nullopt;
  return wheel;
}

}  // namespace

Strings environment_library_folders(const std::string& prefix) {
  Strings folders;
  for (const std::string& site : site_packages_of(prefix)) append(folders, wheel_folders(site));
  if (is_folder(prefix + "/conda-meta"))
    folders.push_back(prefix + (os::kWindows ? "/Library/bin" : "/lib"));
  return folders;
}

bool is_environment(const std::string& prefix) {
  return !site_packages_of(prefix).empty() || is_folder(prefix + "/conda-meta");
}

Environment observe_environment(const std::string& prefix, const Surroundings& surroundings) {
  Environment environment;
  environment.path = prefix;
  for (const std::string& site : site_packages_of(prefix)) {
    Strings seen;
    for (const FrameworkRow& row : framework_table()) {
      const std::optional<Workload> framework =
          has(seen, row.title) ? std::nullopt
                               : FrameworkReader(row, prefix, site, surroundings).read();
      if (!framework) continue;
      seen.emplace_back(row.title);
      environment.frameworks.push_back(*framework);
    }
    for (const LibraryKind& kind : library_kinds()) {
      if (const std::optional<Wheel> wheel = observe_wheel(kind, site))
        environment.wheels.push_back(*wheel);
    }
  }
  // conda's own libraries have no record of pip's, but are checked in the same way.
  for (const std::string& path :
       is_folder(prefix + "/conda-meta") ? entries_starting(prefix + "/lib", "lib") : Strings()) {
    const LibraryKind* kind = kind_of_file(file_name(path));
    if (kind != nullptr && ends_with(path, ".so")) {
      environment.wheels.push_back({kind, prefix + "/lib", {}, observe_library(*kind, path, "")});
    }
  }
  return environment;
}

}  // namespace gpustack
