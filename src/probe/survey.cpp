#include "probe/survey.h"

#include "choose/host_choice.h"
#include "choose/library_choice.h"
#include "choose/toolkit_choice.h"
#include "report/policy.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"
#include "rules/loading_rules.h"
#include "rules/option_rules.h"
#include "rules/toolkit_rules.h"

namespace gpustack {
namespace {

void add_trace(const std::string& title, const Strings& lines, Survey& survey) {
  survey.trace.push_back("The search for " + title);
  for (const std::string& line : lines) survey.trace.push_back("  " + line);
}

void survey_library(const Request& request, const LibraryRequest& wanted,
                    const LibraryContext& context, Survey& survey) {
  LibraryChoice choice = choose_library(wanted, context);
  add_trace(wanted.kind->title, choice.trace, survey);
  if (choice.library && choice.is_usable) {
    check_run_time(request, context.toolkit, *choice.library, choice.verdict);
    survey.report.libraries.push_back(*choice.library);
    survey.candidates.push_back(choice.candidate);
  } else if (!wanted.is_required) {
    for (Finding& finding : choice.verdict.findings) {
      if (finding.standing == Standing::InUse) finding.standing = Standing::LeftOut;
    }
  }
  survey.report.verdict.merge(choice.verdict);
}

/// Returns the GPUs that the toolkit, the project and the driver support.
Gpus survey_architectures(const Request& request, const Toolkit& toolkit, Policy& policy,
                          Report& report) {
  Verdict& verdict = report.verdict;
  const Machine& machine = report.machine;
  ArchitectureOptions options = request.options.architectures;
  options.min_capability = parse_min_capability(request.options.require_capability, verdict);
  Verdict own;
  report.architectures = choose_architectures(options, toolkit, machine, own);
  policy.native = report.architectures.is_native;
  if (blocks(own, policy)) report.architectures = {};
  verdict.merge(own);
  for (const std::string& final_value : request.final_architectures)
    check_final_architectures(final_value, report.architectures, toolkit, machine, verdict);

  check_driver_age(machine, toolkit.version(), toolkit.label(), verdict);
  if (machine.gpus.empty())
    verdict.not_checked.emplace_back(
        "whether the build runs on any GPU: none is visible or declared");
  if (!machine.driver.cuda.known())
    verdict.not_checked.emplace_back(
        "whether the driver is new enough: its CUDA release is unknown");
  return check_gpus(report.architectures, toolkit, machine, options.min_capability, verdict);
}

void survey_with_toolkit(const Request& request, const Toolkit& toolkit, Policy& policy,
                         Survey& survey) {
  Report& report = survey.report;
  Verdict& verdict = report.verdict;
  if (toolkit.compiler.empty())
    report_no_compiler(toolkit, root_with_compiler(request.toolkit.search, request.platform),
                       verdict);
  check_requirement(request.options.require_cuda, "GPUSTACK_REQUIRE_CUDA", "CUDA toolkit",
                    toolkit.version(), verdict);
  const HostChoice host = choose_host_compiler(toolkit, request.compilers, request.toolkit.enabled,
                                               request.platform, verdict);
  report.host_compiler = host.compiler;
  survey.host_compiler_is_ours = host.is_ours;

  const Gpus gpus = survey_architectures(request, toolkit, policy, report);
  const LibraryContext context{toolkit, request.platform, request.compilers, report.machine, gpus,
                               policy};
  for (const LibraryRequest& wanted : request.libraries)
    survey_library(request, wanted, context, survey);
  for (const Library& library : report.libraries)
    survey.run_times.push_back(plan_run_time(request, report, library));
  if (!request.platform.cross) check_search_paths(observe_search_path_mistakes(), verdict);
}

Policy read_policy(const Request& request, Verdict& verdict) {
  report_unknown_components(request.unknown_required, true, verdict);
  report_unknown_components(request.unknown_optional, false, verdict);
  check_option_names(request.options.cached_names, true, verdict);
  check_option_names(request.options.other_names, false, verdict);
  Policy policy;
  policy.for_build = true;
  policy.waivers = parse_waivers(request.options.allow, "GPUSTACK_ALLOW", verdict);
  policy.enabling_cuda = request.enabling_cuda;
  policy.strict = request.options.strict;
  return policy;
}

}  // namespace

Survey run_survey(const Request& request, const std::optional<Machine>& local_machine) {
  Survey survey;
  Report& report = survey.report;
  Verdict& verdict = report.verdict;
  Policy policy = read_policy(request, verdict);
  report.machine = local_machine
                       ? *local_machine
                       : declared_machine(request.options.target_gpus, "GPUSTACK_TARGET_GPUS",
                                          request.options.target_driver, "GPUSTACK_TARGET_DRIVER",
                                          request.platform.windows, verdict);
  check_driver_health(report.machine, verdict);

  const ToolkitChoice choice = choose_toolkit(request.toolkit, request.platform);
  add_trace("the CUDA toolkit", choice.trace, survey);
  report.toolkit = choice.toolkit;
  verdict.merge(choice.verdict);
  // Nothing can be judged against a toolkit that is itself in doubt.
  if (choice.toolkit && !blocks(choice.verdict, policy))
    survey_with_toolkit(request, *choice.toolkit, policy, survey);

  Policy when_enabling = policy;
  when_enabling.enabling_cuda = true;
  survey.can_enable_cuda = report.architectures.made();
  for (const Finding& finding : verdict.findings) {
    if (finding.subject == Subject::Compiler && blocks(finding, when_enabling))
      survey.can_enable_cuda = false;
  }
  apply_policy(policy, verdict);
  return survey;
}

}  // namespace gpustack
