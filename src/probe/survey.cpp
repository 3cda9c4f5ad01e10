#include "probe/survey.h"

#include "base/files.h"
#include "probe/host_choice.h"
#include "probe/library_choice.h"
#include "probe/toolkit_choice.h"
#include "rules/architecture_choice.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"
#include "rules/loading_rules.h"
#include "rules/policy.h"
#include "rules/spelling.h"

namespace gpustack {
namespace {

void check_component_names(const Record& request, Verdict& verdict) {
  Strings known;
  for (const ComponentNames& names : component_table()) known.emplace_back(names.key);
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    for (const std::string& name :
         request.all(severity == Severity::Error ? "unknown.required" : "unknown.optional")) {
      const std::string guess = closest(name, known);
      verdict.add("option-invalid", severity, "\"" + name + "\" is not a component of GpuStack",
                  !guess.empty() ? "did you mean " + guess + "?"
                                 : "ask for " + join_words(known, "or") +
                                       "; the toolkit is always looked for, and "
                                       "find_package(CUDAToolkit) gives its other libraries");
    }
  }
}

int read_min_capability(const Record& request, Verdict& verdict) {
  const std::string text = trim(request.get("require_capability"));
  const int sm = parse_capability(is_digits(text) && text.size() == 1 ? text + ".0" : text);
  if (sm == 0 && !text.empty()) {
    verdict.error("option-invalid",
                  "\"" + text + "\" in GPUSTACK_REQUIRE_CAPABILITY is not a compute capability",
                  "write one such as 6.1");
  }
  return sm;
}

ArchitectureChoice settle_architectures(const Record& request, const Toolkit& toolkit,
                                        const Machine& machine, int min_capability,
                                        Verdict& verdict) {
  ArchitectureOptions options;
  options.min_capability = min_capability;
  const std::string fixed = request.get("fixed.architectures");
  options.gpustack = fixed.empty() ? trim(request.get("architectures.gpustack")) : fixed;
  options.cmake = trim(request.get("architectures.cmake"));
  options.cmake_may_be_default = request.flag("architectures.cmake_may_be_default");
  options.cudaarchs = trim(env("CUDAARCHS"));
  options.project_default = trim(request.get("architectures.default"));

  Verdict own;
  ArchitectureChoice choice = choose_architectures(options, toolkit, machine, own);
  if (!fixed.empty()) {
    choice.why = request.get("fixed.architectures_why");
    for (Finding& finding : own.findings) {
      finding.message = replace_all(finding.message, "GPUSTACK_ARCHITECTURES",
                                    "the list of an earlier find_package(GpuStack)");
      finding.fix = "set this requirement before the first find_package(GpuStack)";
    }
  }
  verdict.merge(own);
  return choice;
}

/// An optional component that is absent is a note, and one that is broken a warning.
void soften_for_optional(Verdict& verdict) {
  for (Finding& finding : verdict.findings) {
    if (finding.severity != Severity::Error || finding.id == "option-invalid") continue;
    const bool absent = finding.id == "library-not-found" || finding.id == "version-unsatisfied";
    finding.severity = absent ? Severity::Note : Severity::Warning;
    finding.with("optional", "the build goes on without it");
  }
}

void survey_component(const Record& request, const ComponentNames& names, const Toolkit& toolkit,
                      const Gpus& gpus, const ConfigurePolicy& policy, Survey& survey) {
  const std::string key = names.key;
  const std::string wanted = request.get(key + ".wanted");
  if (wanted.empty()) return;
  LibraryChoice choice = choose_library(request, names.component, toolkit, policy);
  if (choice.library) {
    check_requirement(request.get(key + ".require_now"), names.require_option,
                      std::string("the ") + names.title + " that an earlier call chose",
                      choice.library->header_version, choice.verdict);
    check_library_on_gpus(*choice.library, gpus, survey.report.machine, choice.verdict);
    check_run_time(request, toolkit, *choice.library, choice.verdict);
  }
  apply_configure_policy(policy, choice.verdict);
  if (choice.library && !choice.verdict.has_error()) {
    survey.report.libraries.push_back(*choice.library);
    survey.candidates.push_back(choice.candidate);
  }
  if (wanted != "required") soften_for_optional(choice.verdict);
  survey.report.verdict.merge(choice.verdict);
}

void survey_with_toolkit(const Record& request, const Toolkit& toolkit, ConfigurePolicy& policy,
                         Survey& survey) {
  Report& report = survey.report;
  Verdict& verdict = report.verdict;
  check_requirement(request.get("require_cuda"), "GPUSTACK_REQUIRE_CUDA", "CUDA toolkit",
                    toolkit.version(), verdict);
  const HostChoice host = choose_host_compiler(request, toolkit, verdict);
  report.host_compiler = host.compiler;
  survey.host_compiler_is_ours = host.is_ours;

  const int min_capability = read_min_capability(request, verdict);
  Verdict own;
  report.architectures =
      settle_architectures(request, toolkit, report.machine, min_capability, own);
  policy.native = report.architectures.is_native;
  apply_waivers(policy.waivers, own);
  if (own.has_error()) report.architectures = {};
  verdict.merge(own);
  for (const std::string& final_value : request.all("architectures.final")) {
    check_final_architectures(final_value, report.architectures, toolkit, report.machine, verdict);
  }

  check_driver_age(report.machine, toolkit.version(), toolkit.label(), verdict);
  const Gpus gpus =
      check_gpus(report.architectures, toolkit, report.machine, min_capability, verdict);
  if (report.machine.gpus.empty())
    verdict.not_checked.emplace_back(
        "whether the build runs on any GPU: none is visible or declared");
  if (!report.machine.driver.cuda.known())
    verdict.not_checked.emplace_back(
        "whether the driver is new enough: its CUDA release is unknown");

  for (const ComponentNames& names : component_table())
    survey_component(request, names, toolkit, gpus, policy, survey);
  for (const Library& library : report.libraries)
    survey.run_times.push_back(plan_run_time(request, report, library));
  if (!request.flag("cross")) check_search_paths(observe_search_path_mistakes(), verdict);
}

}  // namespace

bool consults_driver(const Record& request) {
  return request.flag("detect") && !request.flag("cross") &&
         trim(request.get("target.gpus")).empty() && trim(request.get("target.driver")).empty();
}

Survey run_survey(const Record& request, const std::optional<Machine>& local_machine) {
  Survey survey;
  Report& report = survey.report;
  Verdict& verdict = report.verdict;
  check_component_names(request, verdict);
  check_option_names(request.list("option_names"), verdict);
  ConfigurePolicy policy;
  policy.waivers = parse_waivers(request.get("allow"), "GPUSTACK_ALLOW", verdict);
  policy.enabling_cuda = request.flag("enabling_cuda");

  report.machine = local_machine
                       ? *local_machine
                       : declared_machine(request.get("target.gpus"), "GPUSTACK_TARGET_GPUS",
                                          request.get("target.driver"), "GPUSTACK_TARGET_DRIVER",
                                          request.flag("windows"), verdict);
  check_driver_health(report.machine, verdict);
  Verdict about_toolkit;
  report.toolkit = choose_toolkit(request, about_toolkit);
  apply_configure_policy(policy, about_toolkit);
  verdict.merge(about_toolkit);
  // Nothing can be judged against a toolkit that is itself in doubt.
  if (report.toolkit && !about_toolkit.has_error())
    survey_with_toolkit(request, *report.toolkit, policy, survey);

  apply_waivers(policy.waivers, verdict);
  survey.can_enable_cuda = report.architectures.made();
  for (const Finding& finding : verdict.findings) {
    if (finding.subject == Subject::Compiler && !finding.waived) survey.can_enable_cuda = false;
  }
  apply_configure_policy(policy, verdict);
  if (request.flag("strict")) apply_strictness(verdict);
  return survey;
}

}  // namespace gpustack
