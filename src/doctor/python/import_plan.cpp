#include "doctor/python/import_plan.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/paths.h"
#include "doctor/python/brought.h"
#include "doctor/python/frameworks.h"
#include "doctor/python/proof.h"
#include "model/toolkit_library_table.h"
#include "observe/library.h"
#include "program/workload.h"
#include "program/workload_rules.h"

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
  for (const std::string& name :
       system.names_in(path, system.is_windows()
                                 ? Strings{"cublas", "cudart64_", "cudnn64_", "nvrtc64_",
                                           "cufft64_", "curand64_", "cusolver64_", "cusparse64_"}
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

/// Others hold one for each release of a framework, as in addon_torch29.so.
void keep_those_for_frameworks(const std::vector<ImportPlan>& plans, Strings& files) {
  for (const ImportPlan& plan : plans) {
    if (plan.workload.framework == nullptr || plan.package == nullptr) continue;
    const auto release_of = [&](const std::string& path) {
      const std::string rest =
          line_after(file_name(path), std::string("_") + plan.workload.framework->name);
      return rest.substr(0, rest.find_first_not_of("0123456789"));
    };
    std::set<std::string> releases;
    for (const std::string& path : files) releases.insert(release_of(path));
    releases.erase("");
    const std::string own =
        replace_all(leading_version(plan.package->version).release().str(), ".", "");
    erase_if(files, [&](const std::string& path) {
      return releases.size() > 1 && !has({"", own}, release_of(path));
    });
  }
}

void sort_by_size(const System& system, Strings& files) {
  std::map<std::string, uint64_t> sizes;
  for (const std::string& path : files) sizes[path] = system.size(path);
  std::stable_sort(files.begin(), files.end(),
                   [&](const std::string& a, const std::string& b) { return sizes[a] > sizes[b]; });
}

/// Those that no other of them needs. The rest come with these.
Strings outermost(const System& system, const Strings& files) {
  std::set<std::string> needed;
  for (const std::string& path : files)
    needed.insert(system.binary(path).needed.begin(), system.binary(path).needed.end());
  const Strings outer =
      filtered(files, [&](const std::string& path) { return needed.count(file_name(path)) == 0; });
  return outer.empty() ? files : outer;
}

/// The package is judged by the file among these that has the most GPU code.
void begin_with(const System& system, const Strings& files, ImportPlan& plan) {
  const std::string* kernels = first_of(
      files, [&](const std::string& path) { return system.binary(path).gpu_code() != nullptr; });
  const std::string& path = kernels == nullptr || plan.package->is_nvidias() ? files[0] : *kernels;
  plan.site = plan.package->site;
  plan.workload = begin_workload(system, path, system.binary(path));
  plan.workload.title = plan.package->label();
  plan.workload.package = plan.package->name;
  if (!plan.package->is_nvidias()) plan.opens = opened_names(system, path, system.binary(path));
}

/// With `is_given`, the files are loaded whatever the package's code says.
ImportPlan plan_for(const System& system, const Version& python, const Package& package,
                    Strings files, bool is_given) {
  sort_by_size(system, files);
  const ImportTrace trace = trace_import(system, package, python);
  const LoadProof proof =
      is_given ? LoadProof{files, {}, {}, {}} : prove_loading(system, package, trace, files);
  const std::set<std::string> alternatives = alternatives_among(system, files);
  const auto is_alternative = [&](const std::string& path) {
    return alternatives.count(path) != 0;
  };
  ImportPlan plan;
  plan.package = &package;
  plan.modules = trace.modules;
  plan.can_be_imported = trace.has_code || any_of(package.binaries, [&](const std::string& path) {
                           return is_python_module(system, path);
                         });
  plan.files = outermost(system, proof.loaded);
  if (!trace.has_say && !is_given) erase_if(plan.files, is_alternative);
  plan.later = filtered(outermost(system, files),
                        [&](const std::string& path) { return !has(proof.loaded, path); });
  if (plan.files.empty() && all_of(plan.later, is_alternative)) {
    plan.one_of =
        filtered(plan.later, [&](const std::string& path) { return has(proof.picked, path); });
    // The newest comes first.
    std::sort(plan.one_of.rbegin(), plan.one_of.rend());
  }
  if (!plan.files.empty() || !plan.one_of.empty()) {
    begin_with(system, plan.files.empty() ? plan.one_of : plan.files, plan);
    plan.workload.has_other_builds = plan.files.empty();
    plan.files.insert(plan.files.begin(), proof.openers.begin(), proof.openers.end());
    return plan;
  }
  begin_with(system, proof.named.empty() ? files : proof.named, plan);
  plan.workload.use = proof.named.empty() ? FileUse::Unknown : FileUse::Possible;
  if (!proof.named.empty() && !has(plan.later, plan.workload.path))
    prepend(plan.later, plan.workload.path);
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
    return cuda_of_package_name(package.name);
  for (const std::string name : {"cuda-bindings", "cuda-python"}) {
    const Package* bindings = find_package(packages, name);
    if (bindings != nullptr && (bindings == &package || package.always_requires(name)))
      return Version(leading_version(bindings->version).major);
  }
  return {};
}

/// A package may require x-cu12 and x-cu13, and import the one that fits the framework.
bool is_spare_build(const Package& package, const std::vector<Package>& packages,
                    const Version& cuda) {
  const size_t at = package.name.rfind("-cu");
  if (at == std::string::npos || !is_digits(package.name.substr(at + 3))) return false;
  const std::string fitting = package.name.substr(0, at + 3) + std::to_string(cuda.major);
  return fitting != package.name && find_package(packages, fitting) != nullptr &&
         any_of(packages, [&](const Package& other) {
           return other.always_requires(package.name) && other.requirement_on(fitting) != nullptr;
         });
}

void plan_run_time_users(const System& system, const Environment& environment,
                         const Version& framework_cuda, std::vector<ImportPlan>& plans) {
  const std::vector<Package>& packages = environment.packages;
  std::vector<const Package*> users;
  for (const Package& package : packages) {
    if (run_time_cuda_of(package, packages).major >= 11 &&
        !is_spare_build(package, packages, framework_cuda))
      users.push_back(&package);
  }
  // One that another brings for the same CUDA is judged through that one.
  std::set<const Package*> brought;
  const auto bring = [&](const Package& package, const Version& cuda) {
    for (const Package* required : with_requirements(packages, package)) {
      if (required != &package && run_time_cuda_of(*required, packages).major == cuda.major)
        brought.insert(required);
    }
  };
  for (ImportPlan& plan : plans) {
    brought.insert(plan.package);
    if (plan.workload.use != FileUse::Certain && has(users, plan.package)) {
      if (!plan.workload.cuda.known())
        plan.workload.cuda = run_time_cuda_of(*plan.package, packages);
      plan.workload.compiles_kernels = true;
    }
    if (plan.package != nullptr &&
        (plan.workload.use == FileUse::Certain || has(users, plan.package)))
      bring(*plan.package, plan.workload.cuda);
  }
  for (const Package* user : users) {
    if (brought.count(user) == 0) bring(*user, run_time_cuda_of(*user, packages));
  }
  for (const Package* user : users) {
    if (brought.count(user) != 0) continue;
    plans.push_back(plan_for(system, environment.python.version, *user, user->binaries, false));
    Workload& workload = plans.back().workload;
    workload.cuda = run_time_cuda_of(*user, packages);
    workload.uses_gpu = workload.compiles_kernels = true;
    workload.unread.push_back({Gap::Kind::RunTimeLibraries, workload.title});
    plans.back().later.clear();
    plans.back().opens.clear();
  }
}

}  // namespace

std::vector<ImportPlan> plan_imports(const System& system, const Environment& environment,
                                     const std::string& only) {
  const std::vector<Package>& packages = environment.packages;
  const Version& python = environment.python.version;
  std::vector<ImportPlan> plans = plan_frameworks(system, packages, environment.python.folders);
  Version cuda;
  for (const ImportPlan& plan : plans) {
    if (!cuda.known() || plan.workload.framework->does(kBuildsExtensions))
      cuda = plan.workload.cuda;
  }
  const size_t frameworks = plans.size();
  // NVIDIA's wheels are judged through those who load them, if there are any.
  for (const bool is_nvidias_turn : {false, true}) {
    if (is_nvidias_turn && any_of(plans, [](const ImportPlan& plan) {
          return !plan.files.empty() || !plan.later.empty();
        }))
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
        plans.push_back(plan_for(system, python, package, {only}, true));
        plans.back().workload.title = file_name(only);
      }
      if (!only.empty() || is_part_of_framework || package.is_nvidias() != is_nvidias_turn ||
          is_spare_build(package, packages, cuda))
        continue;
      Strings files = files_to_do_with_cuda(system, package);
      keep_those_for_frameworks(plans, files);
      keep_one_variant(system, cuda, files);
      if (!files.empty())
        plans.push_back(plan_for(system, python, package, files, is_nvidias_turn));
    }
  }
  if (!only.empty()) return plans;
  plan_run_time_users(system, environment, cuda, plans);
  doubt_brought_packages(system, packages, plans);
  return plans;
}

}  // namespace gpustack
