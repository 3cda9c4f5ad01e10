#include "report/report_json.h"

namespace gpustack {
namespace {

Json finding_json(const Finding& finding) {
  const auto detail_json = [](const Detail& detail) {
    return Json::object().set("label", detail.label).set("text", detail.text);
  };
  return Json::object()
      .set("id", row_of(finding.id).name)
      .set("severity", severity_name(finding.severity))
      .set("message", finding.message)
      .set("fix", finding.fix.text())
      .set("steps", Json::array(finding.fix.steps,
                                [](const Step& step) { return Json::strings(step.words); }))
      .set("details", Json::array(finding.details, detail_json))
      .set("confirmed", Json::boolean(finding.confirmed))
      .set("waived", Json::boolean(finding.waived));
}

Json library_json(const Library& library) {
  return Json::object()
      .set("component", library.kind->key)
      .set("version", library.version())
      .set("header_version", library.header_version)
      .set("path", library.file.path)
      .set("include_dir", library.include_dir)
      .set("origin", library.origin)
      .set("built_for_cuda", library.cuda())
      .set("gpu_code", images_json(library.images()));
}

Json host_compiler_json(const HostCompiler& host) {
  return Json::object()
      .set("id", host.id())
      .set("version", host.version)
      .set("path", host.path)
      .set("origin", host.origin);
}

Json driver_json(const Driver& driver) {
  return Json::object()
      .set("state", driver_state_name(driver.state))
      .set("version", driver.version)
      .set("cuda", driver.cuda)
      .set("path", driver.path);
}

Json stack_json(const Report& report) {
  const ArchitectureChoice& choice = report.architectures;
  Json result = Json::object();
  result.set("schema", Json::number(kReportSchema))
      .set("toolkit", report.toolkit ? toolkit_json(*report.toolkit) : Json::null())
      .set("host_compiler",
           report.host_compiler ? host_compiler_json(*report.host_compiler) : Json::null())
      .set("libraries", Json::array(report.libraries, library_json))
      .set("driver", driver_json(report.machine.driver))
      .set("gpus", gpus_json(report.machine.gpus))
      .set("architectures", choice.made()
                                ? Json::object()
                                      .set("list", Json::strings(split(choice.str(), ";")))
                                      .set("why", choice.why)
                                : Json::null());
  return result;
}

/// It is no better than the `earlier` one.
std::string verdict_word(const Verdict& verdict, const std::string& earlier) {
  if (verdict.has_error() || earlier == "errors") return "errors";
  if (verdict.count(Severity::Warning) > 0 || earlier == "warnings") return "warnings";
  return verdict.unexamined.empty() && earlier != "unexamined" ? "ok" : "unexamined";
}

}  // namespace

Json toolkit_json(const Toolkit& toolkit) {
  return Json::object()
      .set("version", toolkit.version())
      .set("root", toolkit.root)
      .set("compiler", toolkit.compiler)
      .set("origin", toolkit.origin);
}

Json images_json(const Images& images) {
  return Json::strings(split_list(image_names(images), " "));
}

Json gpus_json(const Gpus& gpus) {
  return Json::array(gpus, [](const Gpu& gpu) {
    return Json::object().set("name", gpu.name).set("compute_capability", capability_text(gpu.sm));
  });
}

void add_verdict(const Verdict& verdict, Json& object) {
  object.set("findings", Json::array(verdict.findings, finding_json))
      .set("not_checked", Json::strings(verdict.not_checked));
}

Json report_json(const Report& report) {
  Json result = stack_json(report);
  add_verdict(report.verdict, result);
  return result.set("verdict", verdict_word(report.verdict, ""));
}

Record save_report(const Report& report) {
  Record saved;
  saved.add("stack", stack_json(report).str());
  for (const Finding& finding : report.verdict.findings)
    saved.add("finding", finding_json(finding).str());
  for (const std::string& line : report.verdict.not_checked) saved.add("not_checked", line);
  saved.add("verdict", verdict_word(report.verdict, ""));
  return saved;
}

std::string extended_report(const Record& saved, const Verdict& more) {
  Json findings = Json::array(saved.all("finding"), Json::word);
  for (const Finding& finding : more.findings) findings.push(finding_json(finding));
  Strings not_checked = saved.all("not_checked");
  for (const std::string& line : more.not_checked) add_unique(not_checked, line);
  const std::string rest = Json::object()
                               .set("findings", findings)
                               .set("not_checked", Json::strings(not_checked))
                               .set("verdict", verdict_word(more, saved.get("verdict")))
                               .str();
  // The members of both objects, between one pair of braces.
  const std::string stack = saved.get("stack");
  return stack.substr(0, stack.rfind('\n')) + "," + rest.substr(1);
}

}  // namespace gpustack
