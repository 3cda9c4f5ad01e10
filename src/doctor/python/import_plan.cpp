#include "doctor/python/import_plan.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/paths.h"
#include "doctor/python/frameworks.h"
#include "model/toolkit_library_table.h"
#include "observe/library.h"
#include "program/workload.h"

namespace gpustack {
namespace {

bool needs_cuda_or_a_framework(const Binary& binary) {
  return any_of(binary.needed, [](const std::string& name) {
    return framework_with_library(name) != nullptr || is_nvidia_library(name);
  });
}

/// The versioned names of CUDA's main libraries among a file's strings.
Strings opened_names(const System& system, const std::string& path, const Binary& binary) {
  Strings names;
  for (const std::string& name : find_names(
           system.bytes(path), binary.constants(),
           system.is_windows() ? Strings{"cublas", "cudart64_", "cudnn64_", "nvrtc64_", "cufft64_",
                                         "curand64_", "cusolver64_", "cusparse64_"}
                               : Strings{"libcu", "libnvrtc"})) {
    if (has({"cudart", "cublas", "cublasLt", "cudnn", "nvrtc", "cufft", "curand", "cusolver",
             "cusparse"},
            stem_of_file(name)) &&
        (is_dll(name) ? number_of_dll(name) : parse_version(line_after(name, ".so."))).known() &&
        name != binary.soname && !has(binary.needed, name))
      add_unique(names, name);
  }
  return names;
}

/// The number in libbitsandbytes_cuda124.so, as 12.4.
Version cuda_in_name(const std::string& path) {
  const int number = leading_version(line_after(file_name(path), "cuda")).major;
  return number < 100 || number > 999 ? Version() : Version(number / 10, number % 10);
}

/// Some packages hold one file for each CUDA release, and pick one as they are imported.
void keep_one_variant(const System& system, const Version& wanted, Strings& files) {
  const auto cuda_of = [&](const std::string& path) {
    return cuda_in_name(path).known() ? cuda_in_name(path)
                                      : Version(observe_built_for(system.binary(path), {}).major);
  };
  const auto rank = [&](const Version& cuda) {
    return cuda == wanted ? 2 : cuda.major == wanted.major ? 1 : 0;
  };
  Version best;
  for (const std::string& path : files) {
    const Version cuda = cuda_of(path);
    if (rank(cuda) > rank(best) ? cuda.major > 0 : rank(cuda) == rank(best) && cuda > best)
      best = cuda;
    if (best.major == 0) best = cuda;
  }
  erase_if(files, [&](const std::string& path) {
    return cuda_of(path).major > 0 && compare_known(cuda_of(path), best) != 0;
  });
}

/// Of files for several majors of another library, such as FFmpeg, a package takes one that loads.
std::set<std::string> alternatives_among(const System& system, const Strings& files) {
  std::map<std::string, std::set<std::string>> majors;
  for (const std::string& path : files) {
    for (const std::string& name : system.binary(path).needed) {
      if (!is_nvidia_library(name)) majors[split(name, ".")[0]].insert(name);
    }
  }
  std::set<std::string> alternatives;
  for (const std::string& path : files) {
    for (const std::string& name : system.binary(path).needed) {
      if (contains(name, ".so.") && majors[split(name, ".")[0]].size() > 1)
        alternatives.insert(path);
    }
  }
  return alternatives;
}

bool is_named_as_core(const Package& package, const std::string& path) {
  const std::string module = split(file_name(path), ".")[0];
  return starts_with(module, "_C") ||
         (starts_with(module, "_") && has(package.top_level, module.substr(1)));
}

/// Code that only one GPU can run, such as sm_90a, is an extra that a package picks at run time.
bool is_for_single_gpus(const System& system, const std::string& path) {
  Gaps unread;
  const Images images = observe_images(system, path, system.binary(path), unread);
  return !images.empty() && all_of(images, [](const Image& image) { return image.suffix == 'a'; });
}

/// An import is taken to load the core modules and the largest file with GPU code, or else the
/// largest file.
ImportPlan plan_for(const System& system, const Package& package, Strings files,
                    const Version& framework_cuda) {
  keep_one_variant(system, framework_cuda, files);
  std::set<std::string> needed;
  for (const std::string& path : files)
    needed.insert(system.binary(path).needed.begin(), system.binary(path).needed.end());
  std::stable_sort(files.begin(), files.end(), [&](const std::string& a, const std::string& b) {
    return system.size(a) > system.size(b);
  });
  const std::set<std::string> alternatives = alternatives_among(system, files);
  ImportPlan plan;
  plan.package = &package;
  plan.site = package.site;
  bool has_code = false;
  for (const std::string& path : files) {
    if (needed.count(file_name(path)) != 0 && files.size() > 1) continue;
    const bool holds_code = system.binary(path).gpu_code() != nullptr;
    const bool is_core = package.is_nvidias() ||
                         ((is_named_as_core(package, path) || (holds_code && !has_code)) &&
                          alternatives.count(path) == 0 && !is_for_single_gpus(system, path));
    if (is_core && holds_code) has_code = true;
    (is_core ? plan.files : plan.later).push_back(path);
  }
  if (plan.files.empty()) {
    const std::string* largest = first_of(
        plan.later, [&](const std::string& path) { return alternatives.count(path) == 0; });
    plan.files = {largest == nullptr ? files[0] : *largest};
    erase_if(plan.later, [&](const std::string& path) { return path == plan.files[0]; });
  }
  plan.workload = begin_workload(system, plan.files[0], system.binary(plan.files[0]));
  plan.workload.title = package.label();
  plan.workload.package = package.name;
  if (!package.is_nvidias())
    plan.opens = opened_names(system, plan.files[0], system.binary(plan.files[0]));
  return plan;
}

Strings files_to_do_with_cuda(const System& system, const Package& package) {
  Strings files;
  Strings openers;
  for (const std::string& path : package.binaries) {
    const Binary& binary = system.binary(path);
    const std::string name = file_name(path);
    if (package.is_nvidias()) {
      if (binary.parsed &&
          (kind_of_file(name) != nullptr ||
           (find_toolkit_library(stem_of_file(name)) != nullptr && !contains(name, "builtins"))))
        files.push_back(path);
    } else if (!is_nvidia_library(name) && binary.parsed && !binary.is_program) {
      if (binary.gpu_code() != nullptr || needs_cuda_or_a_framework(binary)) {
        files.push_back(path);
      } else if (files.empty() &&
                 (system.is_windows() ||
                  find_text(system.bytes(path), binary.section(".dynstr"), "dlopen")) &&
                 !opened_names(system, path, binary).empty()) {
        openers.push_back(path);
      }
    }
  }
  return files.empty() ? openers : files;
}

/// The CUDA major of a package that opens the driver only at run time, so that its files do not
/// tell. Its name does, or the release of NVIDIA's bindings, which is that of CUDA.
Version run_time_cuda_of(const Package& package, const std::vector<Package>& packages) {
  const std::string suffix = split(package.name, "-").back();
  if (package.is_nvidias() || package.binaries.empty()) return {};
  if (starts_with(suffix, "cu") && is_digits(suffix.substr(2)))
    return parse_version(suffix.substr(2));
  for (const std::string name : {"cuda-bindings", "cuda-python"}) {
    const Requirement* requirement = package.requirement_on(name);
    const Package* bindings = find_package(packages, name);
    if (bindings != nullptr &&
        (bindings == &package || (requirement != nullptr && requirement->extra.empty())))
      return Version(leading_version(bindings->version).major);
  }
  return {};
}

void plan_run_time_users(const System& system, const std::vector<Package>& packages,
                         std::vector<ImportPlan>& plans) {
  std::vector<const Package*> users;
  for (const Package& package : packages) {
    if (run_time_cuda_of(package, packages).major >= 11) users.push_back(&package);
  }
  // One that another brings for the same CUDA is judged through that one.
  std::set<const Package*> brought;
  const auto bring = [&](const Package& package, const Version& cuda) {
    for (const Package* required : with_requirements(packages, package)) {
      if (required != &package && run_time_cuda_of(*required, packages).major == cuda.major)
        brought.insert(required);
    }
  };
  for (const ImportPlan& plan : plans) {
    brought.insert(plan.package);
    if (plan.package != nullptr) bring(*plan.package, plan.workload.cuda);
  }
  for (const Package* user : users) {
    if (brought.count(user) == 0) bring(*user, run_time_cuda_of(*user, packages));
  }
  for (const Package* user : users) {
    if (brought.count(user) != 0) continue;
    plans.push_back(plan_for(system, *user, user->binaries, {}));
    Workload& workload = plans.back().workload;
    workload.cuda = run_time_cuda_of(*user, packages);
    workload.uses_gpu = workload.compiles_kernels = true;
    workload.unread.push_back({Gap::Kind::RunTimeLibraries, workload.title});
    plans.back().later.clear();
    plans.back().opens.clear();
  }
}

}  // namespace

std::vector<ImportPlan> plan_imports(const System& system, const std::vector<Package>& packages,
                                     const Strings& folders, const std::string& only) {
  std::vector<ImportPlan> plans = plan_frameworks(system, packages, folders);
  Version cuda;
  for (const ImportPlan& plan : plans) {
    if (!cuda.known() || plan.workload.framework->does(kBuildsExtensions))
      cuda = plan.workload.cuda;
  }
  const size_t frameworks = plans.size();
  // NVIDIA's wheels are judged through those who load them, if there are any.
  for (const bool is_nvidias_turn : {false, true}) {
    if (is_nvidias_turn &&
        any_of(plans, [](const ImportPlan& plan) { return !plan.files.empty(); }))
      break;
    for (const Package& package : packages) {
      const bool is_part_of_framework = std::any_of(
          plans.begin(), plans.begin() + static_cast<std::ptrdiff_t>(frameworks),
          [&](const ImportPlan& plan) {
            const std::string name = plan.workload.framework->name;
            return plan.package == &package || has(package.binaries, plan.workload.path) ||
                   has(package.top_level, name) || starts_with(package.name, name + "-cuda");
          });
      if (has(package.binaries, only) && !is_nvidias_turn) {
        plans.push_back(plan_for(system, package, {only}, cuda));
        plans.back().workload.title = file_name(only);
      }
      if (!only.empty() || is_part_of_framework || package.is_nvidias() != is_nvidias_turn)
        continue;
      const Strings files = files_to_do_with_cuda(system, package);
      if (!files.empty()) plans.push_back(plan_for(system, package, files, cuda));
    }
  }
  if (only.empty()) plan_run_time_users(system, packages, plans);
  return plans;
}

}  // namespace gpustack
