#include "doctor/cli/building.h"

#include "doctor/build/command.h"
#include "doctor/build/scratch.h"
#include "doctor/build/toolchain_file.h"
#include "doctor/build/variables.h"
#include "doctor/cli/explaining.h"
#include "doctor/run/relay.h"
#include "observe/fixing.h"
#include "report/policy.h"
#include "rules/driver_rules.h"
#include "rules/option_rules.h"

namespace gpustack {
namespace {

/// The flags as the options that the toolchain file reads.
Variables options_from(const System& host, const Arguments& arguments) {
  Variables options;
  if (!arguments.gpus.empty()) options["GPUSTACK_TARGET_GPUS"] = join(arguments.gpus, ";");
  if (!arguments.drivers.empty()) options["GPUSTACK_TARGET_DRIVER"] = join(arguments.drivers, ";");
  if (!arguments.driver_timeout.empty())
    options["GPUSTACK_DRIVER_TIMEOUT"] = arguments.driver_timeout;
  if (!arguments.allow.empty()) {
    Strings waivers = split_list(host.env("GPUSTACK_ALLOW"), ";");
    append(waivers, arguments.allow);
    options["GPUSTACK_ALLOW"] = join(waivers, ";");
  }
  return options;
}

/// As a configure run reads the options.
void read_options(const System& seen, const DriverAccess& access, BuildRequest& request,
                  Verdict& verdict) {
  request.policy.for_build = request.policy.enabling_cuda = true;
  request.policy.waivers = parse_waivers(seen.env("GPUSTACK_ALLOW"), "GPUSTACK_ALLOW", verdict);
  const int seconds =
      parse_driver_timeout(seen.env("GPUSTACK_DRIVER_TIMEOUT"), "GPUSTACK_DRIVER_TIMEOUT", verdict);
  const std::string gpus = seen.env("GPUSTACK_TARGET_GPUS");
  const std::string driver = seen.env("GPUSTACK_TARGET_DRIVER");
  const bool detects = !has({"off", "0", "no", "n", "false"}, lower(seen.env("GPUSTACK_DETECT")));
  request.machine = detects && trim(gpus + driver).empty()
                        ? ask_local_machine(seen, {access.self, seconds})
                        : declared_machine(gpus, "GPUSTACK_TARGET_GPUS", driver,
                                           "GPUSTACK_TARGET_DRIVER", seen.is_windows(), verdict);
}

std::string stack_text(const BuildStack& stack) {
  std::string text = "gpustack-doctor: building with\n";
  for (const std::string& line : summary_lines(stack.report)) text += "  " + line + "\n";
  return stack.torch
             ? text + "  for " + stack.torch->label + " in " + printable(stack.torch->folder) + "\n"
             : text;
}

ProcessResult build_in(const std::string& scratch, const System& host, ExamineRequest& request,
                       const Arguments& arguments, const TextStyle& style) {
  const auto say = [&](const std::string& text) {
    std::fputs(without_home(text, style.home).c_str(), stderr);
  };
  BuildRequest wanted;
  wanted.command = observe_command(host, arguments.command_to_run);
  wanted.scratch = scratch;
  Variables variables = options_from(host, arguments);
  System seen = host;
  for (const auto& [name, value] : variables) seen.set_variable(name, value);
  seen = as_seen_by(seen, wanted.command);

  BuildStack stack;
  Verdict& verdict = stack.report.verdict;
  read_options(seen, request.access, wanted, verdict);
  if (!verdict.has_error()) stack = choose_build_stack(seen, wanted);
  spell_out_fixes(host, verdict);
  if (verdict.has_error()) {
    say("gpustack-doctor: this build cannot work, so the command was not started.\n" +
        findings_text(verdict, style));
    Examination examination;
    examination.report = stack.report;
    write_report(arguments.report, examination);
    return {Ending::Exited, 1, ""};
  }

  const std::string& self = request.access.self;
  Verdict own;
  const bool is_steered = offer_toolchain_file(host, self, wanted.command, variables, own);
  apply_policy(wanted.policy, own);
  verdict.merge(own);
  const Prefix prefix = provide_prefix(seen, shared_stack(seen, stack, self), scratch);
  variables.merge(build_variables(seen, wanted.command, stack, prefix, is_steered));
  say(stack_text(stack) + findings_text(verdict, style) + "\n");

  // A failure is explained by what the command had.
  request.place.system = seen.without_programs();
  for (const auto& [name, value] : variables) request.place.system.set_variable(name, value);
  // pip and uv hide what CMake prints, so the toolchain file also writes its warnings here.
  const std::string warnings = scratch + "/warnings";
  if (!wanted.command.is_native) variables["GPUSTACK_DETAIL_WARNINGS"] = warnings;
  ProcessResult result =
      run_and_explain(host, request, arguments, style, variables,
                      [&](Verdict& found) { blame_the_projects_paths(host, prefix, found); });
  if (const std::string text = host.read_unwatched(warnings); !text.empty())
    say("\ngpustack-doctor: while CMake configured the project:\n" + text);
  return result;
}

}  // namespace

int check_and_build(const System& host, ExamineRequest request, const Arguments& arguments,
                    const TextStyle& style) {
  std::string error;
  const std::string scratch = make_scratch(error);
  if (scratch.empty()) {
    std::fprintf(stderr, "gpustack-doctor: cannot make a temporary directory: %s\n", error.c_str());
    return 1;
  }
  const ProcessResult result = build_in(scratch, host, request, arguments, style);
  remove_scratch(scratch);
  return end_like(result);
}

}  // namespace gpustack
