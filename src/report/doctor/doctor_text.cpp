#include "base/paths.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "report/doctor/doctor_report.h"
#include "report/report_text.h"

namespace gpustack {
namespace {

std::string section(const std::string& title, const std::vector<Strings>& rows) {
  return "\n" + printable(title) + "\n  " + join(aligned(rows), "\n  ") + "\n";
}

std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string verdict_line(const Verdict& verdict) {
  const size_t errors = verdict.count(Severity::Error);
  const size_t warnings = verdict.count(Severity::Warning);
  if (errors == 0)
    return warnings == 0 ? "No problem found.\n"
                         : "Should run, with " + counted(warnings, "warning") + ".\n";
  return "Will not run on the GPU: " + counted(errors, "error") +
         (warnings == 0 ? "" : ", " + counted(warnings, "warning")) + ".\n";
}

std::string findings_text(const Verdict& verdict, const TextStyle& style) {
  std::string text;
  for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
    for (const Finding& finding : verdict.findings) {
      if (finding.severity == severity) text += "\n" + finding_text(finding, style.colour) + "\n";
    }
  }
  return text;
}

/// $HOME stands for the home folder, and still means it when a fix is pasted.
std::string without_home(const std::string& text, const std::string& home) {
  if (home.size() < 2) return text;
  if (!starts_with(home, "/")) {
    return replace_all(replace_all(text, home + "/", "%USERPROFILE%/"),
                       replace_all(home, "/", "\\") + "\\", "%USERPROFILE%\\");
  }
  std::string result = replace_all(text, "'" + home + "/", "\"$HOME\"'/");
  for (const std::string before : {" ", "=", ":", "(", "\n"}) {
    result = replace_all(result, before + home + "/", before + "$HOME/");
  }
  return result;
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
  return section(machine.is_local || examination.inventory ? "This machine" : "Target", rows);
}

std::string place_of(const LoadedFile& file) {
  return file.path.empty() ? "not found:"
                           : "from " + parent_path(file.path) + ", by " + describe(file.rule) + ":";
}

/// What is loaded, by folder. The system's own libraries are only counted.
Strings load_lines(const Workload& workload) {
  constexpr size_t kWidth = 80;
  std::vector<LoadedFile> shown;
  Strings places;
  for (const LoadedFile& file : workload.files) {
    if (file.is_systems && file.images.empty()) continue;
    shown.push_back(file);
    add_unique(places, place_of(file));
  }
  Strings lines;
  for (const std::string& place : places) {
    append(lines, {place, " "});
    for (const LoadedFile& file : shown) {
      if (place_of(file) != place) continue;
      const std::string item =
          " " + file.name + (file.images.empty() ? "" : " (" + image_names(file.images) + ")");
      if (lines.back().size() > 1 && lines.back().size() + item.size() > kWidth)
        lines.emplace_back(" ");
      lines.back() += item;
    }
  }
  if (shown.size() < workload.files.size()) {
    lines.push_back(std::to_string(workload.files.size() - shown.size()) + " of the system's own");
  }
  return lines;
}

std::string workload_section(const Workload& workload) {
  if (workload.damage.any()) return {};
  std::vector<Strings> rows;
  if (workload.cuda.known()) {
    rows.push_back(
        {"Built for", "CUDA " + workload.cuda.str() +
                          (workload.cudnn.known() ? ", cuDNN " + workload.cudnn.str() : "")});
  }
  rows.push_back({"GPU code", workload.images.empty() ? "none" : image_names(workload.images)});
  for (const LibraryUse& use : workload.libraries) rows.push_back({"Uses", use.loaded.label()});
  const char* label = "Loads";
  for (const std::string& line : load_lines(workload)) {
    rows.push_back({label, line});
    label = "";
  }
  return section(
      workload.package.empty() ? workload.path : workload.title + "  (" + workload.path + ")",
      rows);
}

std::string environment_section(const Environment& environment) {
  std::string text;
  for (const Workload& framework : environment.frameworks) text += workload_section(framework);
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

/// "9.0 to 9.2, 10.0, 10.1".
std::string releases_text(const std::vector<Version>& releases) {
  Strings runs;
  for (size_t first = 0, last = 0; first < releases.size(); first = ++last) {
    while (last + 1 < releases.size() &&
           releases[last + 1] == Version(releases[last].major, releases[last].minor + 1))
      ++last;
    runs.push_back(
        releases[first].str() +
        (last == first ? "" : (last == first + 1 ? ", " : " to ") + releases[last].str()));
  }
  return runs.empty() ? "none" : join(runs, ", ");
}

std::string advice_headline(const Advice& advice) {
  const std::vector<Version>& cuda = advice.cuda;
  if (cuda.empty())
    return advice.verdict.has_error() ? "Nothing fits.\n" : "Nothing is known to fit.\n";
  if (cuda.back() == newest_known_cuda() && cuda.size() > 1)
    return "CUDA " + cuda.front().str() + " and newer fit.\n";
  return "CUDA up to " + cuda.back().str() + " fits.\n";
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

std::string examination_text(const Examination& examination, const TextStyle& style) {
  const Report& report = examination.report;
  std::string text = verdict_line(report.verdict) + findings_text(report.verdict, style) +
                     machine_section(examination);
  for (const Workload& program : examination.programs) text += workload_section(program);
  for (const Environment& environment : examination.environments)
    text += environment_section(environment);
  std::vector<Strings> gaps;
  for (const std::string& gap : report.verdict.not_checked) gaps.push_back({gap});
  if (!gaps.empty()) text += section("Not checked", gaps);
  const Strings options = target_options(report.machine);
  if (examination.inventory && !options.empty())
    text += section("To build for this machine from another", {{join(options, " ")}});
  return without_home(text, style.home);
}

std::string advice_text(const Advice& advice, const TextStyle& style) {
  std::vector<Strings> rows;
  for (const Gpu& gpu : advice.gpus) {
    const ArchitectureRow* row = find_architecture(gpu.sm);
    rows.push_back({"GPU", gpu.label() + (row == nullptr ? "" : std::string(", ") + row->family)});
  }
  if (!advice.driver.version.empty() || advice.driver.cuda.known())
    rows.push_back({"Driver", replace_all(advice.driver.label(), "driver ", "")});
  rows.push_back({"CUDA", releases_text(advice.cuda)});
  for (const FittingReleases& each : advice.libraries)
    rows.push_back({each.kind->title, releases_text(each.releases)});
  std::string text = advice_headline(advice) + findings_text(advice.verdict, style) + "\n  " +
                     join(aligned(rows), "\n  ") + "\n";
  if (!advice.remarks.empty()) text += "\n" + join(advice.remarks, "\n") + "\n";
  return without_home(text, style.home);
}

}  // namespace gpustack
