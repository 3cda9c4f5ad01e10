#include "doctor/cli/examine.h"

#include "base/paths.h"
#include "choose/library_choice.h"
#include "choose/toolkit_choice.h"
#include "doctor/audit/audit.h"
#include "doctor/machine/candidates.h"
#include "doctor/machine/inventory.h"
#include "doctor/python/environment.h"
#include "doctor/python/meant.h"
#include "doctor/python/project.h"
#include "observe/driver.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "observe/python.h"
#include "program/workload_rules.h"
#include "rules/driver_rules.h"
#include "rules/fixes.h"
#include "rules/gpu_rules.h"
#include "rules/loading_rules.h"

namespace gpustack {
namespace {

void list_libraries(const Workload& workload, Report& report) {
  for (const LibraryUse& use : workload.libraries) {
    report.libraries.push_back(use.loaded);
    report.libraries.back().origin = describe(use.loaded.file.rule);
  }
}

/// Chooses as a build would. What is absent is no fault, unless the environment names it.
Inventory take_inventory(const System& system, const std::vector<SearchPathEntry>& mistakes,
                         bool is_beside_packages, Report& report) {
  const Platform& platform = system.platform();
  const ToolkitSettings settings = observe_toolkit_settings(system);
  const ToolkitChoice choice = choose_toolkit(system, settings, platform);
  if (choice.is_named || (choice.toolkit && !is_beside_packages)) {
    report.verdict.merge(choice.verdict);
  } else if (choice.toolkit) {
    report.verdict.merge_as_possible(choice.verdict);
  }
  Inventory inventory;
  inventory.is_beside_packages = is_beside_packages;
  inventory.has_chosen_toolkit = choice.toolkit.has_value();
  std::vector<Library> chosen;
  if (choice.toolkit) inventory.toolkits.push_back(*choice.toolkit);
  Verdict reported_later;
  const Gpus gpus =
      choice.toolkit ? check_gpus({}, *choice.toolkit, report.machine, 0, reported_later) : Gpus();
  const Compilers none;
  const Policy unwaived;
  for (const LibraryKind& kind : library_kinds()) {
    const LibraryRequest request = observe_candidates(system, kind, inventory.toolkits);
    if (choice.toolkit) {
      const LibraryChoice library = choose_library(
          system, request, {*choice.toolkit, platform, none, report.machine, gpus, unwaived});
      if (!request.named.empty()) report.verdict.merge(library.verdict);
      if (library.library && (library.is_usable || !request.named.empty()))
        chosen.push_back(*library.library);
    } else if (const Candidate* first = first_of(request.candidates, [](const Candidate& each) {
                 return !each.is_spare && !each.library.empty();
               })) {
      // A project can still call a find module, which takes the first copy.
      chosen.push_back(observe_library(system, kind, first->library, ""));
      chosen.back().origin = first->origin;
    }
  }
  add_other_toolkits(system, settings.search, inventory.toolkits);
  inventory.copies =
      observe_copies(system, observe_search_places(system, inventory.toolkits, mistakes), chosen);
  return inventory;
}

void diagnose(Examination& examination) {
  Report& report = examination.report;
  if (examination.inventory) {
    if (examination.inventory->has_chosen_toolkit)
      report.toolkit = examination.inventory->toolkits.front();
    for (const Copy& copy : examination.inventory->copies) {
      report.libraries.push_back(copy.use.meant);
      report.libraries.back().origin =
          copy.is_taken ? describe(copy.use.loaded.file.rule) : copy.chosen_by;
    }
  }
  for (const Workload& program : examination.programs) {
    check_workload(program, report.machine, report.verdict);
    list_libraries(program, report);
    examination.has_unexamined_path = examination.has_unexamined_path || !program.uses_gpu;
  }
  for (const Audit& audit : examination.audits) {
    check_audit(audit, report.machine, report.verdict);
    for (const Workload& workload : audit.workloads) list_libraries(workload, report);
    examination.has_unexamined_path =
        examination.has_unexamined_path || (!audit.has_gpu_side() && audit.environments.empty());
  }
  for (const Environment& environment : examination.environments) {
    check_environment(environment, report.machine, report.verdict);
    for (const Workload* workload : environment.all_workloads()) list_libraries(*workload, report);
    examination.has_unexamined_path =
        examination.has_unexamined_path || (environment.is_named && !environment.has_gpu_side());
  }
  if (examination.inventory)
    check_inventory(*examination.inventory, report.machine, report.verdict);
}

/// The site-packages directory of an extension module, which loads only there; else empty.
std::string site_around(const System& system, const std::string& path) {
  const Binary& binary = system.binary(path);
  if (!is_in_wheel(path) || (binary.format == Format::Pe) != system.is_windows() ||
      !binary.parsed || binary.is_program || is_nvidia_library(file_name(path)))
    return {};
  return site_packages_around(path);
}

/// Of a project's environments, one for the CPU beside one for the GPU is meant to be so.
void observe_together(const System& system, const Strings& prefixes, const SearchPlaces& places,
                      bool is_isolated, Examination& examination) {
  std::vector<Environment> all = mapped(prefixes, [&](const std::string& prefix) {
    return observe_environment(system, prefix, is_isolated ? isolated(places, prefix) : places, "");
  });
  const auto uses_gpu = [](const Environment& each) { return each.has_gpu_side(); };
  append(examination.environments, any_of(all, uses_gpu) ? filtered(all, uses_gpu) : all);
}

void observe_path(const System& system, const std::string& path, SearchPlaces places,
                  bool is_isolated, Examination& examination) {
  const std::string prefix = is_unpacked_wheel(system, path) ? "" : environment_at(system, path);
  const bool is_a_script = prefix.empty() && is_script(system, path);
  if (const std::string program = is_a_script ? program_behind(system, path) : ""; !program.empty())
    return examination.programs.push_back(observe_program(system, program, places));
  const Strings meant = is_a_script      ? environments_of_script(system, path)
                        : prefix.empty() ? environments_of_project(system, path)
                                         : Strings();
  if (!meant.empty()) return observe_together(system, meant, places, is_isolated, examination);
  if (is_a_script) {
    examination.has_unexamined_path = true;
    return examination.report.verdict.leave_unexamined(
        "what the script " + path + " starts: name that program, or its Python environment");
  }
  const std::string site =
      prefix.empty() && !system.is_folder(path) ? site_around(system, path) : "";
  if (is_isolated) places = isolated(places, system.is_folder(path) ? path : prefix + site);
  if (!prefix.empty() || !site.empty()) {
    examination.environments.push_back(
        observe_environment(system, site.empty() ? path : site, places, site.empty() ? "" : path));
  } else if (system.is_folder(path)) {
    examination.audits.push_back(observe_audit(system, path, places));
    observe_together(system, examination.audits.back().environments, places, false, examination);
  } else {
    examination.programs.push_back(observe_program(system, path, places));
  }
}

/// The named driver is never reached if a stub hides it. Our own variables may not go along to the
/// machine that has that driver.
void check_for_stub(const System& system, Verdict& verdict) {
  Machine machine;
  machine.driver = observe_stub(system);
  Verdict own;
  check_driver_health(machine, own);
  system.is_rooted() ? verdict.merge(own) : verdict.merge_as_possible(own);
}

/// What may not be read looks absent, so it explains whatever else was found.
void check_permissions(const System& system, const Strings& paths, Verdict& verdict) {
  for (const std::string& path : paths) {
    const std::string prefix = environment_at(system, path);
    const std::string denied = system.denied_within(prefix.empty() ? path : prefix);
    if (!denied.empty())
      verdict
          .add(Id::PermissionDenied, denied + " cannot be read: permission denied",
               allow_reading(denied))
          .is_root = true;
  }
  verdict.blame(Id::PermissionDenied,
                {Id::LibraryNotFound, Id::LibraryNotLoadable, Id::LibraryDamaged,
                 Id::LibraryPartMissing, Id::GpuNotCovered});
}

void check_first_sync(const System& system, const Strings& folders, Verdict& verdict) {
  for (const std::string& folder : folders) {
    const std::string command = first_sync_of(system, folder);
    if (!command.empty() && environments_of_project(system, folder).empty())
      verdict.leave_unexamined("the packages of the project in " + folder +
                               ": it has no environment yet, which `" + command + "` makes");
  }
}

}  // namespace

Machine ask_local_machine(const System& system, const DriverAccess& access) {
  return observe_machine(system, query_driver(system, access.self, access.driver_seconds));
}

Examination examine(const System& system, const Strings& paths,
                    const std::optional<Machine>& target, bool is_isolated,
                    const std::function<Machine()>& local_machine) {
  Examination examination;
  examination.is_of_another_root = system.is_rooted();
  const std::vector<SearchPathEntry> mistakes =
      is_isolated ? std::vector<SearchPathEntry>() : observe_search_path_mistakes(system);
  const SearchPlaces places = observe_search_places(system, {}, mistakes);
  for (const std::string& path : paths)
    observe_path(system, path, places, is_isolated, examination);
  const Strings at_hand =
      paths.empty() ? environments_at_hand(system, system.current_folder()) : Strings();
  observe_together(system, at_hand, places, false, examination);
  for (Environment& environment : examination.environments) environment.is_named = !paths.empty();

  Report& report = examination.report;
  const bool on_gpu = paths.empty() || !examination.is_empty();
  const bool is_for_here =
      !is_isolated && (paths.empty() || examination.audits.size() < paths.size() ||
                       !examination.environments.empty());
  // A framework's build for the CPU is replaced by one that fits the machine.
  const bool has_a_package = any_of(
      examination.environments, [](const Environment& each) { return !each.workloads.empty(); });
  if ((on_gpu || has_a_package) && (target || is_for_here))
    report.machine = target ? *target : local_machine();
  if (system.is_windows()) report.machine.windows = true;
  if (on_gpu) check_driver_health(report.machine, report.verdict);
  if (on_gpu && is_for_here && !report.machine.is_local) check_for_stub(system, report.verdict);
  if (paths.empty()) {
    const bool has_gpu_package = any_of(examination.environments, [](const Environment& each) {
      return any_of(each.all_workloads(),
                    [](const Workload* workload) { return workload->uses_gpu; });
    });
    examination.inventory = take_inventory(system, mistakes, has_gpu_package, report);
  }
  diagnose(examination);
  check_permissions(system, paths.empty() ? at_hand : paths, report.verdict);
  check_first_sync(system, paths.empty() ? Strings{system.current_folder()} : paths,
                   report.verdict);
  if (!on_gpu) return examination;
  check_search_paths(mistakes, report.verdict);
  if (report.machine.gpus.empty())
    report.verdict.not_checked.emplace_back("whether it runs on any GPU: name one with --gpu");
  if (!report.machine.driver.cuda.known() && report.machine.driver.state != DriverState::Declared) {
    report.verdict.not_checked.emplace_back(
        "whether the driver is new enough: name one with --driver");
  }
  return examination;
}

}  // namespace gpustack
