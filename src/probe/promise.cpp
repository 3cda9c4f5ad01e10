#include "probe/promise.h"

#include "report/report_json.h"
#include "rules/nvcc_flags.h"

namespace gpustack {
namespace {

std::string flag_text(bool value) { return value ? "1" : "0"; }

/// Empty if only the build can tell them.
std::vector<int> capabilities_of_code(const Record& code) {
  FlagArchitectures asked = architectures_in_flags(code.get("flags"));
  if (code.get("architectures") != "OFF")
    append(asked.entries, split_list(code.get("architectures"), ";,"));
  const std::vector<int> list =
      mapped(asked.entries, [](const std::string& entry) { return leading_version(entry).major; });
  return asked.has_hidden || has(list, 0) ? std::vector<int>() : list;
}

}  // namespace

Record save_promise(const Request& request, const Report& report) {
  Record record;
  const Machine& machine = report.machine;
  record.add("allow", request.options.allow);
  record.add("is_strict", flag_text(request.options.strict));
  record.add("is_native", flag_text(report.architectures.is_native));
  record.add("is_only_read", flag_text(request.platform.cross || request.platform.windows));
  record.add("cuda", report.toolkit ? report.toolkit->version().str() : "");
  for (const Architecture& entry : report.architectures.list)
    record.add("architecture", to_cmake({entry}));
  record.add("is_local", flag_text(machine.is_local));
  record.add("windows", flag_text(machine.windows));
  record.add("driver.state", std::to_string(static_cast<int>(machine.driver.state)));
  record.add("driver.version", machine.driver.version);
  record.add("driver.cuda", machine.driver.cuda.str());
  for (const Gpu& gpu : distinct_gpus(machine.gpus))
    record.add("gpu", std::to_string(gpu.sm) + " " + gpu.name);
  for (const Library& library : report.libraries) {
    record.add(library.kind->key + ".version", library.version().str());
    record.add(library.kind->key + ".path", library.file.real_path);
  }
  for (const Finding& finding : report.verdict.findings) record.add("said", finding.message);
  Report built = report;
  erase_if(built.verdict.not_checked, [](const std::string& line) { return line == kNotYetBuilt; });
  record.add("report", save_report(built).str());
  return record;
}

Promise read_promise(const Record& record) {
  Promise promise;
  promise.cuda = parse_version(record.get("cuda"));
  for (const std::string& entry : record.all("architecture")) {
    const char last = split(entry, "-")[0].back();
    promise.architectures.push_back({leading_version(entry).major, last > '9' ? last : '\0',
                                     !ends_with(entry, "-virtual"), !ends_with(entry, "-real")});
  }
  promise.are_binding = record.get("are_binding") != "0";
  Machine& machine = promise.machine;
  machine.is_local = record.flag("is_local");
  machine.windows = record.flag("windows");
  machine.driver.state =
      static_cast<DriverState>(parse_int(record.get("driver.state")).value_or(0));
  machine.driver.version = record.get("driver.version");
  machine.driver.cuda = parse_version(record.get("driver.cuda"));
  for (const std::string& line : record.all("gpu")) {
    Gpu& gpu = machine.gpus.emplace_back();
    gpu.sm = leading_version(line).major;
    gpu.name = line_after(line, " ");
  }
  for (const LibraryKind& kind : library_kinds()) {
    const std::string path = record.get(kind.key + ".path");
    if (!path.empty())
      promise.libraries.push_back({&kind, parse_version(record.get(kind.key + ".version")), path});
  }
  for (const std::string& code : record.all("optional"))
    promise.optional_lists.push_back(capabilities_of_code(Record(code)));
  promise.picked_code = record.all("picked");
  return promise;
}

}  // namespace gpustack
