#include <map>

#include "base/paths.h"
#include "doctor/cli/doctor_report.h"
#include "doctor/program/reach.h"
#include "model/cuda_table.h"

namespace gpustack {
namespace {

std::string section(const std::string& title, const std::vector<Strings>& rows) {
  return "\n" + printable(title) + "\n  " + join(aligned(rows), "\n  ") + "\n";
}

/// What was left out, where the headline would otherwise claim too much.
std::string reservation(const Examination& examination) {
  const Verdict& verdict = examination.report.verdict;
  if (verdict.unexamined.empty()) return {};
  const size_t more = verdict.unexamined.size() - 1;
  return printable(verdict.unexamined[0]) +
         (more == 0 ? "" : "; and " + std::to_string(more) + " more") + ".\n";
}

std::string verdict_line(const Examination& examination) {
  const Verdict& verdict = examination.report.verdict;
  const Machine& machine = examination.report.machine;
  const size_t errors = verdict.count(Severity::Error);
  const size_t warnings = verdict.count(Severity::Warning);
  const std::string left_out = reservation(examination);
  if (errors == 0 && !left_out.empty()) {
    return (warnings == 0 ? "" : counted(warnings, "warning") + ". ") +
           (examination.is_empty() ? "Nothing was examined. Not checked: "
                                   : "Not everything was examined. Not checked: ") +
           left_out;
  }
  if (errors == 0 && warnings > 0)
    return "Should run, with " + counted(warnings, "warning") + ".\n";
  if (errors == 0) {
    return machine.gpus.empty()
               ? "No problem found in the files; no GPU was named to check them for.\n"
           : machine.driver.state == DriverState::NotConsulted
               ? "No problem found. No driver was named to check for.\n"
               : "No problem found.\n";
  }
  return "Will not run on the GPU: " + counted(errors, "error") +
         (warnings == 0 ? "" : ", " + counted(warnings, "warning")) + ".\n";
}

Strings library_row(const Library& library, const std::string& remark) {
  const std::string cuda = library.cuda().known() ? "for CUDA " + library.cuda().str() : "";
  const std::string remarks = join(split_list(cuda + ";" + remark, ";"), "; ");
  return {library.kind->title, library.version().known() ? library.version().str() : "unknown",
          library.file.path + (remarks.empty() ? "" : "  (" + remarks + ")")};
}

std::string machine_section(const Examination& examination) {
  const Machine& machine = examination.report.machine;
  if (!machine.is_local && machine.gpus.empty() && machine.driver.version.empty() &&
      !examination.inventory)
    return {};
  std::vector<Strings> rows{driver_row(machine), gpus_row(machine)};
  if (machine.container || machine.wsl)
    rows.push_back({"System", machine.wsl ? "WSL" : "a container"});
  if (machine.visible_devices) rows.push_back({"Limited", machine.visible_devices_text()});
  if (examination.inventory) {
    for (const Toolkit& toolkit : examination.inventory->toolkits)
      rows.push_back(toolkit_row(toolkit));
    if (examination.inventory->toolkits.empty()) rows.push_back({"CUDA toolkit", "none"});
    for (const Copy& copy : examination.inventory->copies) {
      const std::string loader =
          copy.is_taken ? "the loader takes this one, by " + describe(copy.use.loaded.file.rule)
          : copy.chosen_by.empty() ? "not taken"
                                   : "";
      const std::string build =
          copy.chosen_by.empty() ? "" : "a build takes this one, from " + copy.chosen_by;
      rows.push_back(library_row(copy.use.meant, loader + ";" + build));
    }
  }
  const char* own = examination.is_of_another_root ? "That system" : "This machine";
  return section(machine.is_local || examination.inventory ? own : "Target", rows);
}

std::string place_of(const LoadedFile& file) {
  if (file.path.empty() && file.is_drivers && !ends_with(file.name, ".so"))
    return "from the driver:";
  return file.path.empty() ? "not found:"
                           : "from " + parent_path(file.path) + ", by " + describe(file.rule) + ":";
}

/// What is loaded, by folder. The system's own libraries are only counted.
Strings load_lines(const Workload& workload) {
  constexpr size_t kWidth = 80;
  size_t shown = 0;
  std::map<std::string, size_t> places;
  std::vector<Strings> groups;
  for (const LoadedFile& file : workload.files) {
    if (file.is_systems && file.images.empty()) continue;
    ++shown;
    const size_t index = places.emplace(place_of(file), groups.size()).first->second;
    if (index == groups.size()) groups.push_back({place_of(file), " "});
    Strings& group = groups[index];
    const std::string item =
        " " + file.name + (file.images.empty() ? "" : " (" + image_names(file.images) + ")");
    if (group.back().size() > 1 && group.back().size() + item.size() > kWidth)
      group.emplace_back(" ");
    group.back() += item;
  }
  Strings lines;
  for (const Strings& group : groups) append(lines, group);
  if (shown < workload.files.size()) {
    lines.push_back(std::to_string(workload.files.size() - shown) + " of the system's own");
  }
  return lines;
}

std::string workload_section(const Workload& workload, bool is_verbose) {
  if (workload.damage.any()) return {};
  std::vector<Strings> rows;
  if (workload.cuda.known()) {
    rows.push_back(
        {"Built for", "CUDA " + workload.cuda.str() +
                          (workload.cudnn.known() ? ", cuDNN " + workload.cudnn.str() : "")});
  }
  rows.push_back({"GPU code", workload.images.empty() ? "none" : image_names(workload.images)});
  if (!covered_capabilities(workload).empty())
    rows.push_back({"Runs on", "compute capability " + join(covered_capabilities(workload), " ")});
  if (!oldest_driver(workload).empty()) rows.push_back({"Oldest driver", oldest_driver(workload)});
  for (const LibraryUse& use : workload.libraries) rows.push_back({"Uses", use.loaded.label()});
  const char* label = "Loads";
  for (const std::string& line : is_verbose ? load_lines(workload) : Strings()) {
    rows.push_back({label, line});
    label = "";
  }
  return section(
      workload.package.empty() ? workload.path : workload.title + "  (" + workload.path + ")",
      rows);
}

std::string environment_section(const Environment& environment) {
  std::string text;
  for (const Workload* each : environment.all_workloads()) text += workload_section(*each, true);
  std::vector<Strings> rows;
  for (const Wheel& wheel : environment.wheels) {
    Strings listed;
    for (const WheelRecord& record : wheel.records) listed.push_back(record.name);
    if (wheel.library)
      rows.push_back(library_row(*wheel.library,
                                 listed.empty() ? "" : "pip lists " + join_words(listed, "and")));
  }
  return rows.empty() ? text : text + section("Libraries in " + environment.path, rows);
}

Strings package_row(const Workload& workload, const Machine& machine) {
  Strings facts;
  if (workload.cuda.known()) facts.push_back("CUDA " + workload.cuda.str());
  for (const LibraryUse& use : workload.libraries) add_unique(facts, use.loaded.label());
  if (!oldest_driver(workload).empty()) facts.push_back("driver " + oldest_driver(workload) + "+");
  const Strings capabilities = covered_capabilities(workload);
  // With a GPU at hand, the verdict says it.
  if (machine.gpus.empty() && !capabilities.empty())
    facts.push_back("runs on " + join(capabilities, " "));
  return {workload.title, workload.uses_gpu ? join(facts, ", ") : "for the CPU"};
}

/// An environment may have dozens of GPU packages. The frameworks come first among them.
std::vector<Strings> package_rows(const Environment& environment, const Machine& machine) {
  constexpr size_t kMostRows = 2;
  const std::vector<const Workload*> workloads = environment.all_workloads();
  std::vector<Strings> rows;
  Strings others;
  for (const Workload* workload : workloads) {
    if (rows.size() < kMostRows || workloads.size() == kMostRows + 1) {
      rows.push_back(package_row(*workload, machine));
    } else {
      add_unique(others, workload->package);
    }
  }
  if (!others.empty()) rows.push_back({"Also", join(others, ", ")});
  return rows;
}

/// For environments: the faults, and a few lines that say what was judged.
std::string brief_text(const Examination& examination, const TextStyle& style) {
  const Report& report = examination.report;
  Verdict faults = report.verdict;
  Strings notes;
  for (const Finding& finding : faults.findings) {
    if (finding.severity == Severity::Note)
      notes.push_back("note[" + std::string(row_of(finding.id).name) +
                      "]: " + printable(finding.message + ". Fix: " + finding.fix.text()));
  }
  erase_if(faults.findings, [](const Finding& each) { return each.severity == Severity::Note; });
  std::string text = findings_text(faults, style);
  for (const Environment& environment : examination.environments) {
    std::vector<Strings> rows = package_rows(environment, report.machine);
    if (&environment == &examination.environments.back()) {
      const Machine& machine = report.machine;
      if (machine.driver.state != DriverState::NotConsulted) rows.push_back(driver_row(machine));
      if (machine.is_local || !machine.gpus.empty()) rows.push_back(gpus_row(machine));
    }
    text += section(environment.path, rows);
  }
  for (const std::string& gap : report.verdict.not_checked)
    notes.push_back("Not checked: " + printable(gap));
  constexpr size_t kMostNotes = 2;
  const size_t shown = std::min(notes.size(), kMostNotes);
  Strings rest{"the files that are loaded"};
  if (shown < notes.size()) rest.push_back(counted(notes.size() - shown, "more remark"));
  if (examination.inventory) rest.emplace_back("this machine's toolkits and libraries");
  notes.resize(shown);
  notes.push_back("--verbose lists " + join_words(rest, "and") + ".");
  return text + "\n" + join(notes, "\n") + "\n";
}

std::string full_text(const Examination& examination, const TextStyle& style, bool is_verbose) {
  const Report& report = examination.report;
  std::string text = findings_text(report.verdict, style) + machine_section(examination);
  for (const Workload& program : examination.programs)
    text += workload_section(program, is_verbose);
  for (const Environment& environment : examination.environments) {
    if (is_verbose) {
      text += environment_section(environment);
    } else if (!environment.all_workloads().empty()) {
      text += section(environment.path, package_rows(environment, report.machine));
    }
  }
  for (const Audit& audit : examination.audits) {
    for (const Workload& workload : audit.workloads)
      text += workload.uses_gpu ? workload_section(workload, is_verbose) : "";
  }
  std::vector<Strings> gaps;
  for (const std::string& gap : report.verdict.not_checked) gaps.push_back({gap});
  if (!gaps.empty()) text += section("Not checked", gaps);
  const Strings options = target_options(report.machine);
  if (examination.inventory && !options.empty())
    text += section("To build for this machine from another", {{join(options, " ")}});
  return text;
}

}  // namespace

Strings target_options(const Machine& machine) {
  Strings options;
  Strings capabilities;
  for (const Gpu& gpu : distinct_gpus(machine.gpus))
    capabilities.push_back(capability_text(gpu.sm));
  if (!capabilities.empty()) options.push_back("-DGPUSTACK_TARGET_GPUS=" + join(capabilities, ","));
  const Driver& driver = machine.driver;
  const CudaRelease* release = find_cuda_release(driver.cuda);
  const std::string version = !driver.version.empty() ? driver.version
                              : release != nullptr    ? std::to_string(release->driver_branch)
                                                      : "";
  if (!version.empty() && !options.empty())
    options.push_back("-DGPUSTACK_TARGET_DRIVER=" + version);
  return options;
}

std::string examination_text(const Examination& examination, const TextStyle& style,
                             bool is_verbose) {
  const bool is_of_packages = examination.programs.empty() && examination.audits.empty() &&
                              any_of(examination.environments, [](const Environment& each) {
                                return !each.workloads.empty() || !each.programs.empty();
                              });
  return without_home(verdict_line(examination) + (is_of_packages && !is_verbose
                                                       ? brief_text(examination, style)
                                                       : full_text(examination, style, is_verbose)),
                      style.home);
}

}  // namespace gpustack
