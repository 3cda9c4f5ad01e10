#include "doctor/python/frameworks.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "observe/layouts.h"
#include "program/workload.h"

namespace gpustack {
namespace {

Strings files_below(const System& system, const std::string& site, const char* patterns) {
  return match_layouts(system, site, split_list(patterns, " "), 0);
}

/// The version that code gives to one of `keys`: by assignment, in a dictionary or as a macro.
Version stated_version(const std::string& code, const Strings& keys) {
  for (const std::string& key : keys) {
    for (const std::string& start : {"\n" + key + " ", "\n" + key + ":", "\n" + key + "=",
                                     "'" + key + "'", "\"" + key + "\"", "#define " + key + " "}) {
      const std::string rest = line_after("\n" + code, start);
      const size_t quote = rest.find_first_of("'\"");
      // An `__all__` list mentions the key too, but no number follows it there.
      const std::string value = quote == std::string::npos ? "" : rest.substr(quote + 1);
      // TensorFlow for Windows gives the end of a DLL's name: 64_112.
      const Version version =
          starts_with(value, "64_") ? number_of_dll(value) : leading_version(value);
      if (version.known()) return version;
    }
  }
  return {};
}

const Package* package_of(const FrameworkRow& row, const std::string& binary,
                          const std::vector<Package>& packages) {
  const Package* owner = owner_of(packages, binary);
  if (owner != nullptr && !owner->version.empty()) return owner;
  for (const std::string& name : {split(row.package, "[")[0], std::string(row.name)}) {
    const Package* named = find_package(packages, name);
    if (named != nullptr) return named;
  }
  for (const Package& package : packages) {
    if (has(package.top_level, row.name)) return &package;
  }
  return owner;
}

void read_built_for(const std::string& code, const Package* package, Workload& workload) {
  Version cuda =
      stated_version(code, {"cuda_version", "cuda_version_number", "cuda", "TF_CUDA_VERSION"})
          .release();
  workload.cudnn =
      stated_version(code, {"cudnn_version", "cudnn_version_number", "TF_CUDNN_VERSION"});
  const std::string listed = package == nullptr ? "" : package->version;
  // Paddle 1 says it only in its wheel's name: post107 is CUDA 10 with cuDNN 7.
  const int post =
      starts_with(listed, "1.") ? parse_int(line_after(listed, ".post")).value_or(0) : 0;
  if (!cuda.known() && post >= 80) cuda = {post / 10, 0};
  if (!workload.cudnn.known() && post >= 80) workload.cudnn = Version(post % 10);
  // cupy-cuda12x, cupy-cuda110 and xla_cuda13.
  for (const std::string& name : {workload.package, file_name(parent_path(workload.path))}) {
    const int number = leading_version(line_after(name, "cuda")).major;
    if (!cuda.known() && number >= 10)
      cuda = number < 80 ? Version(number) : Version(number / 10, number % 10);
  }
  // The binary wins, but it often tells only the major.
  if (compare_known(cuda, workload.cuda) == 0 && cuda.parts > workload.cuda.parts)
    workload.cuda = cuda;
  workload.uses_gpu = workload.uses_gpu || workload.cuda.known();
}

/// One that holds no kernels, and has no CUDA in its name as conda builds it, still has bindings.
void read_linked_cuda(const System& system, const Package& package, Workload& workload) {
  for (const std::string& path : package.binaries) {
    for (const std::string& name : system.binary(path).needed)
      workload.cuda = std::max(workload.cuda, cuda_of_library_name(name));
  }
  workload.uses_gpu = workload.cuda.known();
}

/// The cuDNN that a framework was built with shows in what it, or its plugin, requires.
void read_required_cudnn(const FrameworkRow& row, const std::vector<Package>& packages,
                         const Package* own, Workload& workload) {
  for (const Package& package : packages) {
    if (&package != own && !starts_with(package.name, std::string(row.name) + "-cuda")) continue;
    const Requirement* requirement =
        package.requirement_on(cudnn_kind().wheel_for(workload.cuda.major));
    const Version oldest = requirement == nullptr ? Version() : requirement->oldest();
    if (!oldest.known() || compare_known(oldest, workload.cudnn) != 0 || workload.cudnn.parts > 1)
      continue;
    workload.cudnn = row.does(kChecksCudnnMinor) ? oldest.release() : Version(oldest.major);
  }
}

std::optional<ImportPlan> plan_framework(const System& system, const FrameworkRow& row,
                                         const std::string& site,
                                         const std::vector<Package>& packages) {
  const Strings version_files = files_below(system, site, row.version_files);
  const Strings binaries = files_below(system, site, row.binaries);
  if (version_files.empty() && binaries.empty()) return std::nullopt;
  ImportPlan plan;
  Workload& workload = plan.workload;
  plan.package = package_of(row, binaries.empty() ? "" : binaries[0], packages);
  std::string code;
  for (const std::string& file : version_files) code += system.read_text(file) + "\n";
  Version version = stated_version(code, {"full_version", "__version__", "_version"});
  if (!version.known() && plan.package != nullptr) version = leading_version(plan.package->version);
  if (row.last_major != 0 && version.major > row.last_major) return std::nullopt;

  if (binaries.empty()) {
    workload.path = parent_path(version_files[0]);
  } else {
    workload = begin_workload(system, binaries[0], system.binary(binaries[0]));
    plan.files = files_below(system, site, row.before);
    plan.files.push_back(binaries[0]);
    plan.later = files_below(system, site, row.later);
  }
  workload.framework = &row;
  workload.windows = system.is_windows();
  plan.site = site;
  workload.compiles_kernels = row.does(kCompilesKernels);
  workload.title = trim(row.title + (" " + version.str()));
  workload.package = plan.package == nullptr ? row.package : plan.package->name;
  read_built_for(code, plan.package, workload);
  if (workload.compiles_kernels && !workload.uses_gpu && plan.package != nullptr)
    read_linked_cuda(system, *plan.package, workload);
  read_required_cudnn(row, packages, plan.package, workload);
  const bool is_recent = row.extra_since.known() && version >= row.extra_since;
  workload.finds_wheels =
      row.does(kFindsWheels) || (is_recent && (*row.preload_call != 0 || row.does(kFindsToolkit)));
  if (is_recent && *row.extra != 0)
    workload.with_libraries =
        replace_all(row.extra, "{cuda}", std::to_string(workload.cuda.major)) +
        "==" + version.str();
  if (binaries.empty() && workload.uses_gpu)
    workload.unread.push_back({Gap::Kind::PackageFiles, workload.title});
  if (workload.cuda.major > newest_known_cuda().major && *row.opens != 0)
    workload.unread.push_back({Gap::Kind::RunTimeLibraries, workload.title});
  return plan;
}

}  // namespace

std::vector<ImportPlan> plan_frameworks(const System& system, const std::vector<Package>& packages,
                                        const Strings& folders) {
  std::vector<ImportPlan> plans;
  Strings seen;
  for (const FrameworkRow& row : framework_table(system.is_windows())) {
    for (const std::string& site : folders) {
      const std::optional<ImportPlan> plan = plan_framework(system, row, site, packages);
      if (!plan) continue;
      if (!has(seen, row.title)) {
        plans.push_back(*plan);
      } else if (plans.back().workload.framework == &row &&
                 plans.back().workload.hidden_copy.empty()) {
        plans.back().workload.hidden_copy = plan->workload.title + " in " + site;
      }
      add_unique(seen, row.title);
    }
  }
  return plans;
}

}  // namespace gpustack
