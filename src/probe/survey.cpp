#include "probe/survey.h"

#include "choose/host_choice.h"
#include "choose/library_choice.h"
#include "choose/toolkit_choice.h"
#include "observe/driver.h"
#include "observe/host_compiler.h"
#include "probe/kept.h"
#include "probe/links.h"
#include "report/policy.h"
#include "rules/driver_rules.h"
#include "rules/flag_rules.h"
#include "rules/gpu_rules.h"
#include "rules/kept_rules.h"
#include "rules/loading_rules.h"
#include "rules/nvcc_flags.h"
#include "rules/option_rules.h"
#include "rules/steering_rules.h"
#include "rules/target_rules.h"
#include "rules/toolkit_rules.h"

namespace gpustack {
namespace {

void add_trace(const std::string& title, const Strings& lines, Survey& survey) {
  survey.trace.push_back("The search for " + title);
  for (const std::string& line : lines) survey.trace.push_back("  " + line);
}

void add_unless_optional(Verdict& own, bool counts, Verdict& verdict) {
  for (Finding& finding : own.findings) {
    if (!counts && finding.standing == Standing::InUse) finding.standing = Standing::LeftOut;
  }
  verdict.merge(own);
}

const Absence* absence_of(const std::string& name, const Request& request) {
  return first_of(request.absences, [&](const Absence& each) { return each.name == name; });
}

void survey_library(const System& system, const Request& request, const LibraryRequest& wanted,
                    const LibraryContext& context, Survey& survey) {
  LibraryChoice choice =
      wanted.wants_library ? choose_library(system, wanted, context) : LibraryChoice();
  add_trace(wanted.kind->title, choice.trace, survey);
  const bool is_found = choice.library && choice.is_usable;
  if (const Absence* absence = absence_of(wanted.kind->key, request)) {
    if (is_found) choice.verdict = {};
    report_built_without(wanted.kind->title, *absence, choice.verdict);
    return survey.report.verdict.merge(choice.verdict);
  }
  survey.picks.push_back({wanted.kind, is_found ? choice.candidate : 0});
  if (is_found) {
    check_run_time(system, request, context.toolkit, *choice.library, choice.verdict);
    survey.report.libraries.push_back(*choice.library);
  }
  Pick& pick = survey.picks.back();
  Verdict of_headers;
  if (wanted.wants_headers)
    pick.headers =
        is_found ? choice.candidate : choose_headers(wanted, context.toolkit, of_headers);
  review_library(system, wanted, context, pick, choice.verdict);
  add_unless_optional(choice.verdict, is_found || wanted.is_required, survey.report.verdict);
  add_unless_optional(of_headers, wanted.are_headers_required, survey.report.verdict);
}

void check_flags(const System& system, const TargetGroup& targets, const Request& request,
                 const Report& report, Verdict& verdict) {
  if (!targets.compiles_cuda || !report.toolkit || !report.host_compiler) return;
  check_link_time_optimisation(targets, verdict);
  const std::string standard =
      doubtful_standard(targets.flags, *report.toolkit, *report.host_compiler);
  if (standard.empty()) return;
  const auto trial = [&](const Strings& flags) {
    return try_cuda_compile(system, *report.toolkit, report.host_compiler->path, flags,
                            request.compilers.scratch);
  };
  const Trial refused = trial({"-std=c++" + standard});
  if (refused.fault != TrialFault::None && trial({}).fault == TrialFault::None)
    report_standard(targets, standard, refused, report, verdict);
}

void survey_targets(const System& system, const Request& request, const Gpus& gpus, Policy& policy,
                    Report& report) {
  const int standard = parse_required_standard(request.options.require_standard, report.verdict);
  std::vector<Library> copies = report.libraries;
  for (const TargetGroup& targets : request.targets) {
    policy.target_waivers.push_back(
        parse_waivers(targets.allow, "the GPUSTACK_ALLOW of " + targets.label(), report.verdict));
    Verdict own;
    check_target_architectures(targets, report, gpus, own);
    check_flags(system, targets, request, report, own);
    check_standard_requirement(standard, targets, own);
    check_shipped_code(request.shipping_command, targets, own);
    check_links(system, targets, request, report, gpus, copies, own);
    for (Finding& finding : own.findings) finding.targets = policy.target_waivers.size();
    report.verdict.merge(own);
  }
}

/// Returns the GPUs that the toolkit, the project and the driver support.
Gpus survey_architectures(const Request& request, const Toolkit& toolkit, Policy& policy,
                          Survey& survey) {
  Report& report = survey.report;
  Verdict& verdict = report.verdict;
  const Machine& machine = report.machine;
  ArchitectureOptions options = request.options.architectures;
  options.min_capability = parse_min_capability(request.options.require_capability, verdict);
  Verdict own;
  survey.basis = request.basis;
  report.architectures = keep_architectures(options, toolkit, machine, survey.basis, own);
  policy.native = report.architectures.is_native;
  if (blocks(own, policy)) report.architectures = {};
  verdict.merge(own);
  for (const std::string& final_value : request.final_architectures)
    check_final_architectures(final_value, report.architectures, toolkit, machine, verdict);

  check_driver_age(machine, toolkit.version(), toolkit.label(), verdict);
  if (machine.gpus.empty())
    add_unique(verdict.not_checked,
               "whether the build runs on any GPU: none is visible or declared");
  if (!machine.driver.cuda.known())
    add_unique(verdict.not_checked,
               "whether the driver is new enough: its CUDA release is unknown");
  return check_gpus(report.architectures, toolkit, machine, options.min_capability, verdict);
}

void check_compilers(const System& system, const Request& request, Report& report) {
  const std::string& wanted = request.options.require_compiler;
  if (trim(wanted).empty()) return;
  Verdict own;
  if (!request.compilers.cxx.empty())
    check_compiler_requirement(wanted, "the C++ compiler", "CMAKE_CXX_COMPILER",
                               observe_host_compiler(system, request.compilers.cxx, ""), own);
  if (report.host_compiler && own.findings.empty())
    check_compiler_requirement(wanted, "nvcc's host compiler", "CMAKE_CUDA_HOST_COMPILER",
                               *report.host_compiler, own);
  report.verdict.merge(own);
}

void survey_with_toolkit(const System& system, const Request& request, const Toolkit& toolkit,
                         Policy& policy, Survey& survey) {
  Report& report = survey.report;
  Verdict& verdict = report.verdict;
  if (toolkit.compiler.empty())
    report_no_compiler(
        toolkit, root_with_compiler(system, request.toolkit.search, request.platform), verdict);
  check_requirement(request.options.require_cuda, "GPUSTACK_REQUIRE_CUDA", "CUDA toolkit",
                    toolkit.version(), verdict);
  const HostChoice host = choose_host_compiler(system, toolkit, request.compilers,
                                               request.toolkit.enabled, request.platform, verdict);
  if (host.compiler) report.host_compiler.emplace(*host.compiler);
  check_compilers(system, request, report);
  survey.host_compiler_is_ours = host.is_ours;
  survey.host_has_older_runtime = host.has_older_runtime;
  if (host.has_older_runtime && host.compiler && request.has_cmakes_link_line) {
    verdict
        .add(Id::HostCompilerUnsupported,
             "the libstdc++ of " + host.compiler->label() +
                 ", nvcc's host compiler, will win the link over the C++ compiler's newer one",
             "call gpustack_enable_cuda() after find_package(GpuStack)")
        .as(Severity::Warning);
  }
  // A trial of ours cannot repeat what MSBuild did, so there CMake's own error stands.
  if (!request.trial_architecture.empty() && !request.platform.has_own_host)
    explain_failed_enabling(system, toolkit, host.compiler.value_or(HostCompiler()),
                            request.compilers, request.trial_architecture, verdict);

  const Gpus gpus = survey_architectures(request, toolkit, policy, survey);
  const LibraryContext context{toolkit, request.platform, request.compilers, report.machine, gpus,
                               policy};
  for (const LibraryRequest& wanted : request.libraries)
    survey_library(system, request, wanted, context, survey);
  for (Pick& pick : survey.picks) {
    if (const Library* library = report.library_of(*pick.kind))
      pick.run_time = plan_run_time(system, request, report, *library);
  }
  for (const char* variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    const Strings added =
        architectures_in_flags(toolkit.compiler.empty() ? "" : system.env(variable)).entries;
    if (!added.empty())
      read_architectures(join(added, ";"), variable, toolkit, report.machine, verdict);
  }
  check_torchs_standard(request.torch_standard, request.newest_cxx_standard, verdict);
  check_toolkit_path(toolkit.root, verdict);
  check_built_with(request.built_with, report, gpus, verdict);
  survey_targets(system, request, gpus, policy, report);
  report_mixed_runtimes(request.mixed_runtimes, verdict);
  if (!request.shipping_command.empty() && request.ships_local_code)
    report_local_code(request.shipping_command, report.architectures, verdict);
  survey.toolkit_users = targets_on_the_toolkit(system, request, toolkit);
  survey.stubs = linked_stubs(system, request, toolkit);
  if (!request.platform.cross) check_search_paths(observe_search_path_mistakes(system), verdict);
}

}  // namespace

Policy read_policy(const Request& request, Verdict& verdict) {
  report_unknown_components(request.unknown_required, true, verdict);
  report_unknown_components(request.unknown_optional, false, verdict);
  check_option_names(request.options.cached_names, true, verdict);
  check_option_names(request.options.other_names, false, verdict);
  parse_driver_timeout(request.options.driver_timeout, "GPUSTACK_DRIVER_TIMEOUT", verdict);
  Policy policy;
  policy.for_build = true;
  policy.waivers = parse_waivers(request.options.allow, "GPUSTACK_ALLOW", verdict);
  policy.enabling_cuda = request.enabling_cuda;
  policy.strict = request.options.strict;
  return policy;
}

Survey run_survey(const System& system, const Request& request, const Record& driver) {
  Survey survey;
  Report& report = survey.report;
  Verdict& verdict = report.verdict;
  Policy policy = read_policy(request, verdict);
  report.machine = request.consults_driver()
                       ? observe_machine(system, driver)
                       : declared_machine(request.options.target_gpus, "GPUSTACK_TARGET_GPUS",
                                          request.options.target_driver, "GPUSTACK_TARGET_DRIVER",
                                          request.platform.windows, verdict);
  check_driver_health(report.machine, verdict);

  ToolkitChoice choice = choose_toolkit(system, request.toolkit, request.platform);
  add_trace("the CUDA toolkit", choice.trace, survey);
  report.toolkit = std::move(choice.toolkit);
  Verdict reviewed = choice.verdict;
  survey.toolkit_stays = review_toolkit(system, request, report.toolkit, reviewed);
  verdict.merge(reviewed);
  // Nothing can be judged against a toolkit that is itself in doubt.
  if (report.toolkit && !blocks(choice.verdict, policy)) {
    survey_with_toolkit(system, request, *report.toolkit, policy, survey);
  } else {
    check_architecture_spelling(request.options.architectures, verdict);
    parse_min_capability(request.options.require_capability, verdict);
    if (!report.toolkit)
      check_requirement(request.options.require_cuda, "GPUSTACK_REQUIRE_CUDA", "", {}, verdict);
  }

  Policy when_enabling = policy;
  when_enabling.enabling_cuda = true;
  survey.can_enable_cuda = report.architectures.made();
  survey.lacks_only_cuda = true;
  for (const Finding& finding : verdict.findings) {
    if (!blocks(finding, when_enabling)) continue;
    if (finding.subject == Subject::Compiler) survey.can_enable_cuda = false;
    // Where CUDA cannot be compiled anyway, a library that is absent too changes nothing.
    const bool is_wrong =
        finding.id != Id::LibraryNotFound && finding.subject != Subject::NoLocalGpu;
    if (!finding.is_absence && is_wrong) survey.lacks_only_cuda = false;
  }
  report_replaced(request.replaced, verdict);
  if (const Absence* absence = absence_of("CUDA", request)) {
    erase_if(verdict.findings,
             [](const Finding& finding) { return finding.standing == Standing::LeftOut; });
    report_built_without("CUDA", *absence, verdict);
  }
  apply_policy(policy, verdict);
  return survey;
}

}  // namespace gpustack
