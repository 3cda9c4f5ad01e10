#include "doctor/examine.h"

#include "base/files.h"
#include "base/paths.h"
#include "observe/doctor/environment.h"
#include "observe/doctor/inventory.h"
#include "observe/driver.h"
#include "observe/loading.h"
#include "rules/doctor/diagnosis.h"
#include "rules/driver_rules.h"
#include "rules/loading_rules.h"

namespace gpustack {
namespace {

bool needs_a_gpu(const Examination& examination) {
  bool needed = examination.inventory.has_value();
  for (const Workload& program : examination.programs) needed = needed || program.uses_gpu;
  for (const Environment& environment : examination.environments) {
    needed = needed || !environment.wheels.empty();
    for (const Workload& framework : environment.frameworks) needed = needed || framework.uses_gpu;
  }
  return needed;
}

void list_libraries(const Workload& workload, Report& report) {
  for (const LibraryUse& use : workload.libraries) {
    report.libraries.push_back(use.loaded);
    report.libraries.back().origin = use.loaded.file.rule;
  }
}

void diagnose(Examination& examination) {
  Report& report = examination.report;
  if (examination.inventory) {
    check_inventory(*examination.inventory, report.machine, report.verdict);
    if (!examination.inventory->toolkits.empty())
      report.toolkit = examination.inventory->toolkits.front();
    for (const Copy& copy : examination.inventory->copies) {
      report.libraries.push_back(copy.use.meant);
      report.libraries.back().origin = copy.use.loaded.file.rule;
    }
  }
  for (const Workload& program : examination.programs) {
    check_workload(program, report.machine, report.verdict);
    list_libraries(program, report);
  }
  for (const Environment& environment : examination.environments) {
    check_environment(environment, report.machine, report.verdict);
    for (const Workload& framework : environment.frameworks) list_libraries(framework, report);
  }
}

}  // namespace

std::string environment_at(const std::string& path) {
  if (is_folder(path)) return is_environment(path) ? path : "";
  // An interpreter is not followed through its link, which leads out of the environment.
  if (!starts_with(lower(file_name(path)), "python")) return {};
  for (const std::string& prefix : {parent_path(parent_path(path)), parent_path(path)}) {
    if (is_environment(prefix)) return prefix;
  }
  return {};
}

Machine ask_local_machine(const std::string& self, const std::string& system_root) {
  return observe_machine(query_driver(self, system_root), system_root);
}

Examination examine(const Strings& paths, const std::optional<Machine>& target,
                    const std::string& self, const std::string& system_root) {
  Examination examination;
  const std::vector<SearchPathEntry> mistakes = observe_search_path_mistakes();
  // Asking each nvcc would take longer than all the rest, and only the inventory needs it.
  const std::vector<Toolkit> toolkits =
      paths.empty() ? observe_toolkits(system_root) : std::vector<Toolkit>();
  const Surroundings surroundings = observe_surroundings(toolkits, mistakes, system_root);
  if (paths.empty()) examination.inventory = Inventory{toolkits, observe_copies(surroundings)};
  for (const std::string& path : paths) {
    const std::string prefix = environment_at(path);
    if (prefix.empty()) {
      examination.programs.push_back(observe_program(path, surroundings));
    } else {
      examination.environments.push_back(observe_environment(prefix, surroundings));
    }
  }

  Report& report = examination.report;
  const bool on_gpu = needs_a_gpu(examination);
  if (on_gpu) report.machine = target ? *target : ask_local_machine(self, system_root);
  check_driver_health(report.machine, report.verdict);
  diagnose(examination);
  report.verdict.fold("driver-too-old");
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
