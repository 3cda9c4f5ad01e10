#include "doctor/cli/explaining.h"

#include "base/paths.h"
#include "doctor/build/command.h"
#include "doctor/cli/doctor_report.h"
#include "doctor/cli/evidence.h"
#include "doctor/run/relay.h"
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
  const std::string first_line = split(host.bytes(program).read_up_to(0, 256), "\n")[0];
  if (starts_with(first_line, "#!") && first_line.size() > 3)
    program = host.find_program(split_list(first_line.substr(2) + " -", " \t\r").end()[-2]);
  const Binary& binary = host.binary(program);
  const bool is_python = starts_with(lower(file_name(program)), "python");
  const bool may_use_cuda =
      binary.gpu_code() != nullptr || any_of(binary.needed, is_nvidia_library);
  return is_python || may_use_cuda ? Strings{whole(program)} : Strings();
}

/// A declared GPU or driver is judged against this machine's toolkit, which need not be the
/// program's.
void doubt_the_toolkit(Verdict& found) {
  for (Finding& finding : found.findings) {
    if (finding.id != Id::DriverTooOld && finding.id != Id::GpuUnsupported) continue;
    finding.confirmed = false;
    finding.with("to tell",
                 "this holds if the program uses this machine's CUDA; name it as a PATH");
  }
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
  // It ran here, whatever it says of a machine.
  scanned.is_from_windows = host.is_windows();
  erase_if(scanned.messages,
           [](const FoundMessage& each) { return each.meaning->role == Role::Fact; });
  Examination examination = explain_text(host, request, scanned);
  for (Finding& finding : examination.report.verdict.findings) {
    if (finding.id == Id::NotRecognised) finding.fix = "examine what failed: gpustack-doctor PATH";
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

Examination explain_text(const System& host, ExamineRequest request, const ScannedText& scanned) {
  Evidence evidence;
  evidence.text_facts = facts_in(scanned);
  const TextFacts& text_facts = evidence.text_facts;
  const System& system = request.place.system;
  Strings& paths = request.place.paths;
  const bool has_paths = !paths.empty() || system.is_rooted();
  if (text_facts.cuda.known()) evidence.releases["CUDA"] = text_facts.cuda;
  if (text_facts.cudnn.known()) evidence.releases["CUDNN"] = text_facts.cudnn;
  for (const std::string& path : paths) {
    if (is_build_tree(system, path)) observe_build_tree(system, path, evidence);
  }
  erase_if(paths, [&](const std::string& path) { return is_build_tree(system, path); });
  if (!request.target && text_facts.names_a_machine()) {
    Verdict already_read;
    request.target =
        declared_machine("", "", text_facts.driver, "", scanned.is_from_windows, already_read);
    request.target->gpus = text_facts.gpus;
  }
  Examination examination;
  // This machine's own faults prove nothing of a text that is from another.
  const bool is_from_elsewhere = !has_paths && scanned.is_from_windows && !system.is_windows();
  const bool files_may_tell = any_of(scanned.messages, [](const FoundMessage& each) {
    return !each.meaning->sought.empty() || each.meaning->proof.size() > 1;
  });
  if (is_from_elsewhere || !files_may_tell) {
    examination.report.machine = request.target.value_or(Machine());
    if (scanned.is_from_windows)
      evidence.installer.windows = examination.report.machine.windows = true;
  } else {
    examination =
        examine_request(host, request, false, [&](const System& examined, Examination& so_far) {
          seek_named_libraries(examined, scanned, so_far);
        });
  }
  evidence.machine = examination.report.machine;
  if (has_paths || !text_facts.names_a_machine()) {
    evidence.found = examination.report.verdict;
    const bool has_subject =
        has_paths || any_of(examination.environments,
                            [](const Environment& each) { return each.has_gpu_side(); });
    if (!has_subject && request.target) doubt_the_toolkit(evidence.found);
    note_releases(examination, evidence);
    if (has_subject && !examination.environments.empty())
      evidence.installer = examination.environments[0].installer;
  }
  const size_t errors = evidence.found.count(Severity::Error);
  Verdict& verdict = examination.report.verdict;
  verdict = explain(scanned, evidence);
  if (is_from_elsewhere || (!has_paths && text_facts.names_a_machine())) {
    verdict.not_checked.emplace_back(
        "the files of the machine that the text is from: run this there, and name the program or "
        "environment");
  } else if (has_paths && errors > 0 && !verdict.findings[0].confirmed) {
    verdict.not_checked.emplace_back(
        "whether other faults here have to do with it: gpustack-doctor without \"explain\" lists "
        "them");
  }
  return examination;
}

std::string explanation_text(const Examination& examination, const TextStyle& style) {
  const Verdict& verdict = examination.report.verdict;
  const Finding& first = verdict.findings[0];
  std::string text = first.id == Id::NotRecognised ? "Not recognised.\n"
                     : first.confirmed             ? "The cause is confirmed.\n"
                     : first.id == Id::NotTheStack
                         ? "This is probably no fault of the CUDA stack.\n"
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
