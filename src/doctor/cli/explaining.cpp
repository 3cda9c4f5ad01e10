#include "doctor/cli/explaining.h"

#include "base/paths.h"
#include "doctor/build/command.h"
#include "doctor/cli/doctor_report.h"
#include "doctor/cli/evidence.h"
#include "doctor/python/meant.h"
#include "doctor/run/relay.h"
#include "report/policy.h"
#include "rules/driver_rules.h"

namespace gpustack {
namespace {

/// What a command's failure is about: its build tree, its Python, or the program itself.
Strings subjects_of(const System& host, const Strings& command) {
  const auto whole = [&](const std::string& path) {
    return normalize_path(is_absolute(path) ? path : host.current_folder() + "/" + path);
  };
  const BuildCommand build = observe_command(host, command);
  if (build.is_native) return build.tree.empty() ? Strings() : Strings{build.tree};
  std::string program = host.find_program(command[0]);
  if (const std::string named = interpreter_named_by(host, program); !named.empty())
    program = host.find_program(named);
  const Binary& binary = host.binary(program);
  const bool may_use_cuda =
      binary.gpu_code() != nullptr || any_of(binary.needed, is_nvidia_library);
  return is_named_python(program) || may_use_cuda ? Strings{whole(program)} : Strings();
}

/// This machine's toolkit need not be the one that the text is about.
void doubt_the_toolkit(const Examination& examination, Evidence& evidence) {
  const std::optional<Toolkit>& toolkit = examination.report.toolkit;
  const Version& named = evidence.text_facts.toolkit;
  const bool is_another =
      named.known() && (!toolkit || compare_known(toolkit->version(), named) != 0);
  for (Finding& finding : evidence.found.findings) {
    const bool is_judged_for_it = !evidence.has_subject && (finding.id == Id::DriverTooOld ||
                                                            finding.id == Id::GpuUnsupported);
    const bool is_about_it =
        has({Id::ToolkitMixed, Id::ToolkitBroken, Id::HostCompilerUnsupported}, finding.id);
    if (is_judged_for_it || (is_another && is_about_it)) finding.confirmed = false;
  }
}

/// Sets the machine to judge for, if the text names one. Returns what is wrong with this machine's
/// driver, which counts too: a container may lack the driver that its host's nvidia-smi shows.
Verdict take_the_texts_machine(const System& host, const ScannedText& scanned,
                               const Evidence& evidence, ExamineRequest& request) {
  const TextFacts& text_facts = evidence.text_facts;
  Verdict health;
  if (request.target || !text_facts.names_a_machine()) return health;
  if (evidence.origin != Origin::Unknown && request.place.has_our_gpus) {
    const Machine local = ask_local_machine(host, request.access);
    const bool is_this_one = !local.gpus.empty() && all_of(text_facts.gpus, [&](const Gpu& gpu) {
      return first_with(local.gpus, &Gpu::sm, gpu.sm) != nullptr;
    });
    const Version named = parse_version(text_facts.driver);
    if (is_this_one && compare_known(named, parse_version(local.driver.version)) == 0) {
      request.target = local;
      return health;
    }
    check_driver_health(local, health);
    apply_policy(request.policy, health);
  }
  Verdict already_read;
  request.target =
      declared_machine("", "", text_facts.driver, "", scanned.is_from_windows, already_read);
  request.target->gpus = text_facts.gpus;
  return health;
}

/// Leaves in the request what is to be examined, and tells from that where the text is from.
void choose_paths(const ScannedText& scanned, Place& place, Evidence& evidence) {
  const System& system = place.system;
  Strings& paths = place.paths;
  const std::string named = environment_named_by(system, scanned.traceback);
  if (evidence.origin == Origin::Unknown &&
      (!paths.empty() || system.is_rooted() || !named.empty()))
    evidence.origin = Origin::Named;
  for (const std::string& path : paths) {
    if (is_build_tree(system, path)) observe_build_tree(system, path, evidence);
  }
  erase_if(paths, [&](const std::string& path) { return is_build_tree(system, path); });
  if (paths.empty() && !named.empty()) paths = {named};
}

/// Whether the traceback names an environment that is here, and others were examined.
bool is_of_another_environment(const System& system, const ScannedText& scanned,
                               const Examination& examination) {
  const auto is_examined = [&](const std::string& package) {
    return any_of(examination.environments, [&](const Environment& environment) {
      return any_of(environment.python.folders, [&](const std::string& folder) {
        return system.real_path(folder) == system.real_path(site_packages_around(package));
      });
    });
  };
  const Strings here = filtered(scanned.traceback.packages, [&](const std::string& package) {
    return is_absolute(package) && system.is_folder(package);
  });
  return !examination.environments.empty() && !here.empty() && !any_of(here, is_examined);
}

/// The command ran here, whatever its output says of a machine. Its own words may name a toolkit.
void settle_facts(const Strings& command, ScannedText& scanned) {
  Scanner scanner;
  scanner.feed(join(command, " "));
  append(scanned.messages, filtered(scanner.finish().messages, [](const FoundMessage& each) {
           return each.meaning->role == Role::Fact;
         }));
  erase_if(scanned.messages, [](const FoundMessage& each) {
    return each.meaning->role == Role::Fact &&
           each.values.count("gpu") + each.values.count("driver") != 0;
  });
}

/// The report of a run that shows neither a fault nor that there is none.
Examination unfinished(const std::string& why) {
  Examination examination;
  examination.report.verdict.leave_unexamined("whether the command works: " + why);
  return examination;
}

Examination explain_failure(const System& host, ExamineRequest request, const Strings& command,
                            const ProcessResult& result, ScannedText scanned) {
  request.place.paths = subjects_of(host, command);
  scanned.is_from_windows = host.is_windows();
  settle_facts(command, scanned);
  Examination examination = explain_text(host, request, scanned, Origin::Seen);
  for (Finding& finding : examination.report.verdict.findings) {
    finding.with("ended by",
                 result.ending == Ending::Crashed ? "signal " + std::to_string(result.code) : "");
  }
  return examination;
}

}  // namespace

bool write_report(const std::string& path, const Examination& examination) {
  if (path.empty() || write_text(path, examination_json(examination))) return true;
  std::perror(("gpustack-doctor: cannot write " + path).c_str());
  return false;
}

Examination explain_text(const System& host, ExamineRequest request, const ScannedText& scanned,
                         Origin origin) {
  Evidence evidence;
  evidence.origin = origin;
  evidence.text_facts = facts_in(scanned);
  evidence.releases = releases_in(evidence.text_facts);
  const System& system = request.place.system;
  choose_paths(scanned, request.place, evidence);
  // This machine's own faults say nothing of a text that is from another.
  const bool is_from_elsewhere =
      evidence.origin == Origin::Unknown &&
      (evidence.text_facts.names_a_machine() || (scanned.is_from_windows && !system.is_windows()));
  const Verdict health = take_the_texts_machine(host, scanned, evidence, request);
  Examination examination;
  if (is_from_elsewhere) {
    examination.report.machine = request.target.value_or(Machine());
    if (scanned.is_from_windows) examination.report.machine.windows = true;
  } else {
    examination =
        examine_request(host, request, false, [&](const System& examined, Examination& so_far) {
          seek_named_libraries(examined, scanned, so_far);
          examine_blamed_files(examined, scanned, so_far);
        });
    if (origin != Origin::Seen && is_of_another_environment(system, scanned, examination))
      evidence.origin = Origin::Unknown;
    note_examination(examination, evidence);
    evidence.found.merge(health);
    doubt_the_toolkit(examination, evidence);
  }
  evidence.machine = examination.report.machine;
  Verdict& verdict = examination.report.verdict;
  verdict = explain(scanned, evidence);
  if (is_from_elsewhere) {
    verdict.not_checked.emplace_back(
        "the files of the machine that the text is from: run this there, and name the program or "
        "environment as a PATH");
  } else if (evidence.origin == Origin::Unknown && !verdict.findings[0].confirmed) {
    verdict.not_checked.emplace_back(
        request.place.paths.empty()
            ? "what failed: name its program, Python environment or build tree as a PATH after the "
              "text, to have the cause confirmed and the exact fix"
            : "the environment that the traceback names, which is not this PATH: leave the PATH "
              "out");
  }
  if (!verdict.findings[0].confirmed && evidence.has_subject)
    append(verdict.not_checked, evidence.found.unexamined);
  return examination;
}

std::string explanation_text(const Examination& examination, const TextStyle& style) {
  const Verdict& verdict = examination.report.verdict;
  const Finding& first = verdict.findings[0];
  const bool has_evidence =
      first_with(first.details, &Detail::label, std::string(kEvidenceLabel)) != nullptr;
  std::string text = first.id == Id::NotRecognised ? "Not recognised.\n"
                     : first.confirmed             ? "The cause is confirmed.\n"
                     : has_evidence ? "This is probably no fault of the CUDA stack.\n"
                                    : "No cause is confirmed. The likeliest comes first.\n";
  for (const Finding& finding : verdict.findings) text += findings_text({{finding}, {}, {}}, style);
  for (const std::string& gap : verdict.not_checked) text += "\nNot checked: " + gap + ".\n";
  return without_home(text, style.home);
}

ProcessResult run_and_explain(const System& host, const ExamineRequest& request,
                              const Arguments& arguments, const TextStyle& style,
                              const Variables& variables,
                              const std::function<void(Verdict&)>& amend) {
  const Strings& command = arguments.command_to_run;
  // If we are killed, an earlier run's report must not stand for this one.
  if (os::status(arguments.report).size > 0)
    write_report(arguments.report, unfinished("it has not ended"));
  Scanner scanner;
  const Relayed run =
      relay(command, variables, [&](std::string_view piece) { scanner.feed(piece); });
  const ProcessResult& result = run.result;
  if (result.ending == Ending::NotStarted) {
    std::fprintf(stderr, "gpustack-doctor: cannot run %s\n", command[0].c_str());
    write_report(arguments.report, unfinished("it did not start"));
    return {Ending::Exited, 127, ""};
  }

  Examination examination;
  const bool died_of_stop = result.ending == Ending::Crashed && result.code == run.stop_signal;
  if (!result.succeeded() && !died_of_stop) {
    examination = explain_failure(host, request, command, result, scanner.finish());
    if (amend) amend(examination.report.verdict);
    std::fputs(("\ngpustack-doctor: " + explanation_text(examination, style)).c_str(), stderr);
  } else if (run.stop_signal != 0) {
    examination = unfinished("it was stopped by signal " + std::to_string(run.stop_signal));
  } else if (!run.write_error.empty()) {
    examination = unfinished("its output could not be written");
  }
  if (!run.write_error.empty())
    std::fprintf(stderr, "gpustack-doctor: cannot write the command's output: %s\n",
                 run.write_error.c_str());
  const bool is_all_written =
      write_report(arguments.report, examination) && run.write_error.empty();
  return result.succeeded() && !is_all_written ? ProcessResult{Ending::Exited, 1, ""} : result;
}

}  // namespace gpustack
