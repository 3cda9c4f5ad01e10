// The lines that install what is nowhere on the machine.
#include "base/paths.h"
#include "base/ranges.h"
#include "doctor/python/remedies.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "rules/fixes.h"

namespace gpustack {
namespace {

std::string soname_of(const UnmetNeed& need) {
  return need.link_target.empty() ? need.name : need.link_target;
}

/// The newest release of that major that the tables give for all of the machine's GPUs, as a bound.
std::string bound_for_gpus(const LibraryKind& kind, int major, int cuda_major,
                           const Machine& machine) {
  Version first_unfit;
  for (const LibraryRelease& row : kind.releases) {
    if (row.first.major != major || !row.serves(Version(cuda_major))) continue;
    const bool has_dropped_one =
        any_of(machine.gpus, [&](const Gpu& gpu) { return gpu.sm < row.min_sm(); });
    if (has_dropped_one && (!first_unfit.known() || row.first < first_unfit))
      first_unfit = row.first;
  }
  return first_unfit.minor > 0 ? ",<" + first_unfit.release().str() : "";
}

}  // namespace

std::string Remedies::site_of(const Workload& workload) const {
  if (!environment_.python.own_site.empty()) return environment_.python.own_site;
  const Package* own = find_package(packages_, workload.package);
  if (own != nullptr && ends_with(own->site, "-packages")) return own->site;
  return own != nullptr ? packages_[0].site : site_packages_around(workload.path);
}

/// As the workload's own packages ask for the wheel, or else any release with that SONAME.
std::string Remedies::requirement_for(const Workload& workload, const std::string& wheel,
                                      const std::string& soname) const {
  const Version number = number_in_name(soname);
  const LibraryKind* kind = kind_with_file(soname);
  const std::string bound =
      kind == nullptr ? "" : bound_for_gpus(*kind, number.major, workload.cuda.major, machine_);
  const Package* own = find_package(packages_, workload.package);
  // Bindings are built with their libraries, and do not require them.
  if (own != nullptr && own->name == replace_all(wheel, "-libs", "-bindings") && own->name != wheel)
    return wheel + "==" + own->version;
  std::vector<const Package*> askers =
      own == nullptr ? std::vector<const Package*>() : with_requirements(packages_, *own);
  for (const Package& package : packages_) {
    if (workload.framework != nullptr &&
        starts_with(package.name, std::string(workload.framework->name) + "-cuda"))
      askers.push_back(&package);
  }
  for (const Package* asker : askers) {
    const Requirement* requirement = asker->requirement_on(wheel);
    if (requirement != nullptr && !requirement->specifier.empty())
      return requirement->str() + (starts_with(requirement->specifier, "==") ? "" : bound);
  }
  // cuFile's and NVTX's SONAMEs are not their releases.
  if (number.major < 2) return wheel;
  return wheel +
         "==" + (contains(soname, "builtins") ? number.release() : Version(number.major)).str() +
         ".*" + bound;
}

/// Another package that needs the installed release of that wheel to stay.
const Package* Remedies::objector_to(const std::string& wheel, const Workload& workload) const {
  const Package* installed = find_package(packages_, wheel);
  for (const Workload& other : environment_.workloads) {
    const Package* package = find_package(packages_, other.package);
    if (installed == nullptr || package == nullptr || other.package == workload.package) continue;
    const Requirement* requirement = package->requirement_on(wheel);
    if (requirement != nullptr && requirement->admits(installed->version)) return package;
  }
  return nullptr;
}

/// The wheels of one library for two CUDA majors share a directory.
bool Remedies::is_taken(const std::string& folder, const Workload& workload) const {
  for (const Wheel& wheel : environment_.wheels) {
    for (const WheelRecord& record : wheel.records) {
      if (wheel.folder == parent_path(folder) && objector_to(record.name, workload) != nullptr)
        return true;
    }
  }
  return false;
}

Fix Remedies::from_wheels(const Workload& workload, const std::vector<UnmetNeed>& needs) const {
  std::string site = site_of(workload);
  bool is_apart = false;
  bool has_one = false;
  for (const UnmetNeed& need : needs) {
    const Distribution where =
        distribution_of(need.name, cuda_for(workload, soname_of(need)).major);
    if (where.wheel.empty()) return {};
    if (find_package(packages_, where.wheel) != nullptr) has_one = true;
    if (is_taken(site + "/" + where.folder, workload)) is_apart = true;
  }
  if (!workload.with_libraries.empty() && !is_apart && !has_one)
    return installer_.install({workload.with_libraries});
  if (is_apart) site = installer_.prefix + "/libraries-for-" + workload.package;
  Strings requirements;
  Strings again;
  std::vector<Fix> links;
  Strings folders;
  Strings dll_folders;
  for (const UnmetNeed& need : needs) {
    const Distribution where =
        distribution_of(need.name, cuda_for(workload, soname_of(need)).major, environment_.cpu);
    const std::string requirement = requirement_for(workload, where.wheel, soname_of(need));
    const Package* installed = is_apart ? nullptr : find_package(packages_, where.wheel);
    const bool is_listed =
        installed != nullptr && parse_requirement(requirement).admits(installed->version);
    add_unique(is_listed ? again : requirements, is_listed ? installed->pinned() : requirement);
    const std::string folder = site + "/" + where.folder;
    if (!need.link_target.empty())
      links.push_back(make_link(folder + "/" + need.name, need.link_target, "-sf"));
    const bool is_reached =
        !is_apart && (workload.finds_wheels || has(workload.run_paths, folder) ||
                      !workload.with_libraries.empty());
    if (!is_reached || kind_of_part(need.name) != nullptr)
      add_unique(need.ignores_path ? dll_folders : folders, folder);
  }
  return in_turn(
      {installer_.reinstall(again),
       installer_.install(requirements, is_apart ? Strings{"--target", site} : Strings()),
       in_turn(links), add_dll_folders(dll_folders, site_of(workload)),
       add_folders(folders, workload.windows)});
}

Fix Remedies::from_conda(const Workload& workload, const std::vector<UnmetNeed>& needs) const {
  Strings specs;
  for (const UnmetNeed& need : needs) {
    const Version cuda = cuda_for(workload, soname_of(need));
    const std::string name = distribution_of(need.name, cuda.major).conda;
    if (name.empty() || !cuda.known()) return {};
    const bool has_own_numbers = find_toolkit_library(stem_of_file(need.name)) == nullptr;
    const std::string suffix =
        !need.link_target.empty() && !has_own_numbers && cuda.major >= 12 ? "-dev" : "";
    if (name != "cudatoolkit")
      add_unique(
          specs,
          name + suffix +
              (has_own_numbers ? "=" + std::to_string(number_in_name(soname_of(need)).major) : ""));
    add_unique(specs, cuda.major < 12 ? "cudatoolkit=" + compatibility_level(cuda).str()
                                      : "cuda-version=" + std::to_string(cuda.major));
  }
  return installer_.with_conda("install", specs);
}

Fix Remedies::provide(const Workload& workload, const std::vector<UnmetNeed>& unmet) const {
  if (workload.package.empty()) return {};
  std::vector<Fix> commands;
  std::vector<UnmetNeed> needs;
  for (const UnmetNeed& need : unmet) {
    if (need.lack() != Lack::Absent) continue;
    commands.push_back(restore(soname_of(need)));
    if (const FrameworkRow* row = framework_with_library(need.name);
        row != nullptr && commands.back().empty()) {
      Workload framework;
      framework.framework = row;
      framework.package = row->name;
      const Workload* present = environment_.workload_of(find_package(packages_, row->name));
      commands.back() = present != nullptr && present->uses_gpu ? fit_extension(workload, *present)
                                                                : other_build(framework);
    }
    if (commands.back().empty()) needs.push_back(need);
  }
  if (needs.empty()) return in_turn(commands);
  const Package* own = find_package(packages_, workload.package);
  const bool expects_wheels = (own == nullptr || !own->is_from_conda) &&
                              (workload.finds_wheels || !workload.with_libraries.empty()) &&
                              workload.cuda.major >= 11;
  commands.push_back(installer_.tool == Tool::Conda && !expects_wheels
                         ? from_conda(workload, needs)
                         : from_wheels(workload, needs));
  return commands.back().empty() ? Fix() : in_turn(commands);
}

}  // namespace gpustack
