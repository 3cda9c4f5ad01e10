#include "doctor/machine/candidates.h"

#include "base/paths.h"
#include "observe/layouts.h"
#include "observe/library.h"
#include "observe/python.h"

namespace gpustack {
namespace {

Strings bases_at(const System& system, const LibraryKind& kind, const std::string& prefix,
                 int cuda_major) {
  Strings bases{prefix};
  // People also name the directory of the files, in which Debian's layout may have further levels.
  // /lib leads to /usr/lib.
  std::string files = contains(prefix, "-linux-gnu") ? system.real_path(prefix) : prefix;
  if (is_digits(file_name(files)) && ends_with(parent_path(files), "/lib" + kind.stem))
    files = parent_path(files);
  if (file_name(files) == "lib" + kind.stem) files = parent_path(files);
  if (ends_with(files, "-linux-gnu")) files = parent_path(files);
  if (has({"lib", "lib64", "include"}, file_name(files))) bases = {parent_path(files), prefix};
  append(bases, match_layouts(system, prefix, kind.layouts.bases, cuda_major));
  Strings sites = match_layouts(system, prefix, kind.layouts.sites, cuda_major);
  if (file_name(prefix) == "nvidia") sites.push_back(parent_path(prefix));
  if (file_name(parent_path(prefix)) == "nvidia") sites.push_back(parent_path(parent_path(prefix)));
  for (const std::string& site : sites)
    append(bases, match_layouts(system, site, kind.layouts.wheels, cuda_major));
  return bases;
}

Strings library_folders_of(const System& system, const LibraryKind& kind, const std::string& base,
                           int cuda_major) {
  return match_layouts(system, base,
                       system.is_windows() ? Strings{"bin/{cuda}.*/{windows_cpu}", "bin/{cuda}.*",
                                                     "bin/{windows_cpu}", "bin", "lib"}
                                           : kind.layouts.libraries,
                       cuda_major);
}

class CandidateSearch {
 public:
  CandidateSearch(const System& system, const LibraryKind& kind, int cuda_major)
      : system_(system), kind_(kind), cuda_major_(cuda_major) {
    request_.kind = &kind;
    request_.is_required = true;
    const std::string variable = kind.key + "_ROOT";
    const Strings roots = system_.env_roots(variable);
    if (roots.empty()) return;
    request_.named = variable;
    visit(variable, roots);
    for (const std::string& root : request_.candidates.empty() ? roots : Strings()) {
      Candidate empty;
      empty.problem = root + (system_.is_folder(root)
                                  ? " holds no " + kind.header + " with a " + kind.stem + " library"
                                  : " does not exist");
      request_.candidates.push_back(empty);
    }
    is_spare_ = true;
  }

  /// Whole installations come first, and then halves that a package manager has split between two
  /// of the prefixes.
  void visit(const std::string& origin, const Strings& prefixes, bool is_system = false) {
    Strings lone_headers;
    Strings lone_bases;
    for (const std::string& prefix : prefixes) {
      for (const std::string& base :
           is_system ? Strings{prefix}
                     : bases_at(system_, kind_, normalize_path(prefix), cuda_major_)) {
        const std::string include = header_folder_of(base);
        if (include.empty() && !is_system) lone_bases.push_back(base);
        if (!include.empty() && !add(origin, base, include, false))
          add_unique(lone_headers, include);
      }
    }
    for (const std::string& include : lone_headers) {
      for (const std::string& base : lone_bases) {
        if (add(origin, base, include, true)) break;
      }
    }
  }

  [[nodiscard]] const LibraryRequest& request() const { return request_; }

 private:
  [[nodiscard]] std::string header_folder_of(const std::string& base) const {
    Strings patterns = kind_.layouts.headers;
    if (system_.is_windows()) patterns.emplace_back("include/{cuda}.*");
    for (const std::string& folder : match_layouts(system_, base, patterns, cuda_major_)) {
      if (system_.is_file(folder + "/" + kind_.header)) return folder;
    }
    return {};
  }

  /// One of the header's major, or else any, so that the misfit can be named.
  [[nodiscard]] std::string library_for(const Version& header, const std::string& base) const {
    Strings files;
    Strings others;
    for (const std::string& folder : library_folders_of(system_, kind_, base, cuda_major_)) {
      const std::string link = folder + "/lib" + kind_.stem + ".so";
      const Version linked =
          leading_version(line_after(file_name(system_.real_path(link)), ".so."));
      if (compare_known(linked, Version(header.major)) == 0) files.push_back(link);
      files.push_back(link + "." + std::to_string(header.major));
      others.push_back(library_file_in(system_, kind_, folder));
    }
    append(files, others);
    return system_.first_file(files);
  }

  /// False if `base` has no library for that header.
  bool add(const std::string& origin, const std::string& base, const std::string& include,
           bool is_split) {
    Candidate found;
    found.include = include;
    found.version = observe_header_version(system_, kind_, include);
    found.library = library_for(found.version, base);
    if (found.library.empty()) return false;
    if (is_split) {
      const Version release = observe_library(system_, kind_, found.library, "").version();
      if (compare_known(release, found.version) != 0) return false;
      found.is_unverified = release.parts < 2;
    }
    const std::string identity =
        system_.real_path(include + "/" + kind_.header) + "|" + system_.real_path(found.library);
    if (has(seen_, identity)) return true;
    seen_.push_back(identity);
    found.root = is_split ? parent_path(include) + ";" + base : base;
    found.origin = origin;
    found.is_spare = is_spare_;
    request_.candidates.push_back(found);
    return true;
  }

  const System& system_;
  const LibraryKind& kind_;
  int cuda_major_;
  bool is_spare_ = false;
  Strings seen_;
  LibraryRequest request_;
};

}  // namespace

LibraryRequest observe_candidates(const System& system, const LibraryKind& kind,
                                  const std::vector<Toolkit>& toolkits) {
  CandidateSearch search(system, kind, toolkits.empty() ? 0 : toolkits[0].version().major);
  for (const std::string& variable : kind.root_variables)
    search.visit(variable, system.env_roots(variable));
  search.visit("CMAKE_PREFIX_PATH", system.env_roots("CMAKE_PREFIX_PATH"));
  Strings folders = system.env_roots("CMAKE_INCLUDE_PATH");
  append(folders, system.env_roots("CMAKE_LIBRARY_PATH"));
  search.visit("CMAKE_LIBRARY_PATH", folders);
  const std::vector<ActiveEnvironment> environments = active_environments(system);
  for (const ActiveEnvironment& active : environments) {
    if (active.activation != Activation::SystemPython) search.visit(active.origin, {active.prefix});
  }
  if (!toolkits.empty()) {
    const std::string& root = toolkits[0].root;
    search.visit("the toolkit", {root});
    if (file_name(parent_path(root)) == "cuda")
      search.visit("the HPC SDK", {parent_path(parent_path(root))});
  }
  search.visit("the HPC SDK", system.env_roots("NVHPC_ROOT"));
  Strings others;
  for (const char* variable : {"CUDAToolkit_ROOT", "CUDA_PATH", "CUDA_HOME"})
    append(others, system.env_roots(variable));
  const std::string nvcc = system.find_program("nvcc");
  if (!nvcc.empty()) others.push_back(parent_path(parent_path(nvcc)));
  for (const std::string& root : others) search.visit("another toolkit in the environment", {root});
  if (!system.is_windows())
    search.visit("the system", {system.own("/usr/local"), system.own("/usr"), system.own("/opt")},
                 true);
  search.visit("the system",
               system.is_windows()
                   ? match_layouts(system, system.env_path("ProgramFiles"), kind.layouts.windows, 0)
                   : Strings{system.own("/usr/local/cuda"), system.own("/opt/cuda")});
  for (const ActiveEnvironment& active : environments) {
    if (active.activation == Activation::SystemPython) search.visit(active.origin, {active.prefix});
  }
  return search.request();
}

Strings library_folders_at(const System& system, const LibraryKind& kind, const std::string& prefix,
                           int cuda_major) {
  Strings folders;
  for (const std::string& base : bases_at(system, kind, prefix, cuda_major))
    append(folders, library_folders_of(system, kind, base, cuda_major));
  return folders;
}

}  // namespace gpustack
