#include "report/report_text.h"

#include "base/paths.h"

namespace gpustack {
namespace {

std::string with_origin(const std::string& place, const std::string& origin) {
  return origin.empty() ? place : place + "  (" + origin + ")";
}

std::string painted(const std::string& text, Severity severity) {
  const char* code = severity == Severity::Error     ? "1;31"
                     : severity == Severity::Warning ? "1;33"
                                                     : "1;36";
  return std::string("\033[") + code + "m" + text + "\033[0m";
}

}  // namespace

std::string printable(const std::string& text) {
  std::string result = text;
  for (char& c : result) {
    if (static_cast<unsigned char>(c) < ' ' || c == '\177') c = '?';
  }
  return result;
}

std::string finding_text(const Finding& finding, bool colour) {
  const std::string tag =
      severity_name(finding.severity) + ("[" + std::string(row_of(finding.id).name) + "]");
  std::vector<Strings> rows;
  std::vector<Strings> about_fix{{"fix", finding.fix.text()}};
  for (const Detail& detail : finding.details) {
    const bool is_about_fix = has({"that is", "then", "or else", "where"}, detail.label);
    (is_about_fix ? about_fix : rows).push_back({detail.label, detail.text});
  }
  append(rows, about_fix);
  return (colour ? painted(tag, finding.severity) : tag) +
         (finding.confirmed ? ": " : " (unconfirmed): ") + printable(finding.message) +
         (finding.waived ? " (waived)" : "") + "\n  " + join(aligned(rows), "\n  ");
}

Strings aligned(const std::vector<Strings>& rows) {
  std::vector<size_t> widths;
  for (const Strings& row : rows) {
    for (size_t i = 0; i + 1 < row.size(); ++i) {
      if (widths.size() == i) widths.push_back(0);
      if (row[i].size() > widths[i]) widths[i] = row[i].size();
    }
  }
  Strings lines;
  for (const Strings& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line += row[i];
      if (i + 1 < row.size()) line.append(widths[i] - row[i].size() + 2, ' ');
    }
    lines.push_back(printable(line.substr(0, line.find_last_not_of(' ') + 1)));
  }
  return lines;
}

Strings toolkit_row(const Toolkit& toolkit) {
  const std::string origin =
      "from " + toolkit.origin + (toolkit.compiler.empty() ? "; no nvcc" : "");
  return {"CUDA toolkit", toolkit.version().str(), with_origin(toolkit.root, origin)};
}

Strings driver_row(const Machine& machine) {
  const Driver& driver = machine.driver;
  const std::string cuda = driver.cuda.known() ? "up to CUDA " + driver.cuda.str() : "";
  if (driver.state == DriverState::NotConsulted) return {"Driver", "not consulted"};
  if (driver.state == DriverState::Missing) return {"Driver", "none"};
  if (driver.state == DriverState::Declared) return {"Target driver", driver.version, cuda};
  const bool answered = driver.state == DriverState::Working || driver.code == kCudaNoDevice;
  const std::string version = driver.version.empty() ? "present" : driver.version;
  return {"Driver", answered ? version : driver_state_name(driver.state),
          with_origin(driver.path, cuda)};
}

Strings gpus_row(const Machine& machine) {
  Strings each;
  for (const Gpu& gpu : machine.gpus) {
    each.push_back(gpu.name.empty() ? capability_text(gpu.sm)
                                    : gpu.name + " (" + capability_text(gpu.sm) + ")");
  }
  Strings counted;
  for (const std::string& label : each) {
    const auto count = std::count(each.begin(), each.end(), label);
    add_unique(counted, count > 1 ? std::to_string(count) + " x " + label : label);
  }
  if (counted.empty()) return {"GPUs", machine.is_local ? "none" : "not consulted"};
  return {machine.is_local ? "GPUs" : "Target GPUs", join(counted, ", ")};
}

Strings summary_lines(const Report& report) {
  std::vector<Strings> rows;
  if (report.toolkit) rows.push_back(toolkit_row(*report.toolkit));
  if (const std::optional<HostCompiler>& host = report.host_compiler) {
    rows.push_back({"Host compiler",
                    host->kind == CompilerKind::Unknown ? "unknown" : host->label(),
                    with_origin(host->path, host->origin)});
  }
  for (const Library& library : report.libraries) {
    rows.push_back({library.kind->title, library.header_version.str(),
                    with_origin(parent_path(library.file.path), "from " + library.origin)});
  }
  rows.push_back(driver_row(report.machine));
  rows.push_back(gpus_row(report.machine));
  if (report.architectures.made()) {
    rows.push_back(
        {"Architectures", with_origin(report.architectures.str(), report.architectures.why)});
  }
  return aligned(rows);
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

std::string without_home(const std::string& text, const std::string& home) {
  if (home.size() < 2) return text;
  if (!starts_with(home, "/")) {
    return replace_all(replace_all(text, home + "/", "$env:USERPROFILE/"),
                       replace_all(home, "/", "\\") + "\\", "$env:USERPROFILE\\");
  }
  std::string result = replace_all(text, "'" + home + "/", "\"$HOME\"'/");
  for (const std::string before : {" ", "=", ":", "(", "\n"}) {
    result = replace_all(result, before + home + "/", before + "$HOME/");
  }
  return result;
}

}  // namespace gpustack
