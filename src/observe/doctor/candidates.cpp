#include "observe/doctor/candidates.h"

#include "base/files.h"
#include "base/paths.h"
#include "observe/layouts.h"
#include "observe/python.h"

namespace gpustack {
namespace {

Strings bases_at(const LibraryKind& kind, const std::string& prefix, int cuda_major) {
  Strings bases{prefix};
  // People also name the directory of the files, in which Debian's layout may have further levels.
  // /lib leads to /usr/lib.
  std::string files = contains(prefix, "-linux-gnu") ? real_path(prefix) : prefix;
  if (is_digits(file_name(files)) && ends_with(parent_path(files), "/lib" + kind.stem))
    files = parent_path(files);
  if (file_name(files) == "lib" + kind.stem) files = parent_path(files);
  if (ends_with(files, "-linux-gnu")) files = parent_path(files);
  if (has({"lib", "lib64", "include"}, file_name(files))) bases = {parent_path(files), prefix};
  append(bases, match_layouts(prefix, kind.layouts.bases, cuda_major));
  Strings sites = match_layouts(prefix, kind.layouts.sites, cuda_major);
  if (file_name(parent_path(prefix)) == "nvidia") sites.push_back(parent_path(parent_path(prefix)));
  for (const std::string& site : sites)
    append(bases, match_layouts(site, kind.layouts.wheels, cuda_major));
  return bases;
}

Strings library_folders_of(const LibraryKind& kind, const std::string& base, int cuda_major) {
  return match_layouts(base,
                       os::kWindows
                           ? Strings{"bin/{cuda}.*/x64", "bin/{cuda}.*", "bin/x64", "bin", "lib"}
                           : kind.layouts.libraries,
                       cuda_major);
}

class CandidateSearch {
 public:
  CandidateSearch(const LibraryKind& kind, int cuda_major) : kind_(kind), cuda_major_(cuda_major) {
    request_.kind = &kind;
    request_.is_required = true;
    const std::string variable = kind.key + "_ROOT";
    const Strings roots = env_paths(variable);
    if (roots.empty()) return;
    request_.named = variable;
    for (const std::string& root : roots) {
      const size_t before = request_.candidates.size();
      visit(variable, {root});
      if (request_.candidates.size() > before) continue;
      Candidate empty;
      empty.problem =
          root + (is_folder(root) ? " holds no " + kind.header + " with a " + kind.stem + " library"
                                  : " does not exist");
      request_.candidates.push_back(empty);
    }
    is_spare_ = true;
  }

  void visit(const std::string& origin, const Strings& prefixes) {
    for (const std::string& prefix : prefixes) {
      for (const std::string& base : bases_at(kind_, normalize_path(prefix), cuda_major_))
        add(origin, base);
    }
  }

  [[nodiscard]] const LibraryRequest& request() const { return request_; }

 private:
  void add(const std::string& origin, const std::string& base) {
    Strings patterns = kind_.layouts.headers;
    if (os::kWindows) patterns.emplace_back("include/{cuda}.*");
    Candidate found;
    for (const std::string& folder : match_layouts(base, patterns, cuda_major_)) {
      if (found.include.empty() && is_file(folder + "/" + kind_.header)) found.include = folder;
    }
    if (found.include.empty()) return;
    for (const std::string& folder : library_folders_of(kind_, base, cuda_major_)) {
      if (found.library.empty()) found.library = library_file_in(kind_, folder);
    }
    if (found.library.empty() || has(seen_, real_path(found.library))) return;
    seen_.push_back(real_path(found.library));
    found.version = observe_header_version(kind_, found.include);
    found.root = base;
    found.origin = origin;
    found.is_spare = is_spare_;
    request_.candidates.push_back(found);
  }

  const LibraryKind& kind_;
  int cuda_major_;
  bool is_spare_ = false;
  Strings seen_;
  LibraryRequest request_;
};

}  // namespace

LibraryRequest observe_candidates(const LibraryKind& kind, const std::vector<Toolkit>& toolkits,
                                  const std::string& system_root) {
  CandidateSearch search(kind, toolkits.empty() ? 0 : toolkits[0].version().major);
  for (const std::string& variable : kind.root_variables)
    search.visit(variable, env_paths(variable));
  search.visit("CMAKE_PREFIX_PATH", env_paths("CMAKE_PREFIX_PATH"));
  const std::vector<ActiveEnvironment> environments = active_environments(system_root);
  for (const ActiveEnvironment& active : environments) {
    if (active.activation != Activation::SystemPython) search.visit(active.origin, {active.prefix});
  }
  if (!toolkits.empty()) {
    const std::string& root = toolkits[0].root;
    search.visit("the toolkit", {root});
    if (file_name(parent_path(root)) == "cuda")
      search.visit("the HPC SDK", {parent_path(parent_path(root))});
  }
  search.visit("the HPC SDK", env_paths("NVHPC_ROOT"));
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"})
    search.visit("another toolkit in the environment", env_paths(variable));
  search.visit("the system", os::kWindows
                                 ? match_layouts(env_path("ProgramFiles"), kind.layouts.windows, 0)
                                 : Strings{system_root + "/usr/local", system_root + "/usr",
                                           system_root + "/opt/cuda"});
  for (const ActiveEnvironment& active : environments) {
    if (active.activation == Activation::SystemPython) search.visit(active.origin, {active.prefix});
  }
  return search.request();
}

Strings library_folders_at(const LibraryKind& kind, const std::string& prefix, int cuda_major) {
  Strings folders;
  for (const std::string& base : bases_at(kind, prefix, cuda_major))
    append(folders, library_folders_of(kind, base, cuda_major));
  return folders;
}

std::string library_file_in(const LibraryKind& kind, const std::string& folder) {
  const std::string start = (os::kWindows ? "" : "lib") + kind.stem;
  std::string link = folder + "/" + start + ".so";
  if (is_file(link)) return link;
  std::string runtime;
  for (const std::string& path : entries_starting(folder, start)) {
    if (kind_of_file(file_name(path)) != &kind) continue;
    if (stem_of_file(file_name(path)) == kind.stem) return path;
    if (runtime.empty()) runtime = path;
  }
  return runtime;
}

}  // namespace gpustack
