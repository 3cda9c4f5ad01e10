#include "doctor/cli/doctor.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <functional>

#include "base/build_version.h"
#include "doctor/advise/advice_report.h"
#include "doctor/advise/build_rules.h"
#include "doctor/cli/arguments.h"
#include "doctor/cli/building.h"
#include "doctor/cli/doctor_report.h"
#include "doctor/cli/explaining.h"
#include "doctor/explain/manual.h"
#include "doctor/matrix/matrix_file.h"
#include "doctor/matrix/plan.h"
#include "doctor/python/interpreter.h"
#include "doctor/python/meant.h"
#include "doctor/python/project_rules.h"
#include "doctor/run/relay.h"
#include "observe/driver.h"
#include "report/report_text.h"
#include "rules/driver_rules.h"
#include "rules/option_rules.h"
#include "share/nvcc_command.h"
#include "system/watch.h"

namespace gpustack {
namespace {

constexpr int kExitErrors = 1;
constexpr int kExitMisuse = 2;

int print(const std::string& text, bool has_error = false) {
  const bool written = std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0;
  if (!written) std::perror("gpustack-doctor: cannot write the answer");
  return has_error || !written ? kExitErrors : 0;
}

int misuse(const std::string& message) {
  std::fprintf(stderr, "gpustack-doctor: %s\nSee gpustack-doctor --help.\n",
               printable(message).c_str());
  return kExitMisuse;
}

int misuse(const Verdict& verdict) {
  const Finding* first = first_with(verdict.findings, &Finding::severity, Severity::Error);
  return misuse(first->message + "; " + first->fix.text());
}

TextStyle text_style(const System& system) {
  return {
      os::output_is_terminal() && system.env("NO_COLOR").empty() && system.env("TERM") != "dumb",
      system.env_path(system.is_windows() ? "USERPROFILE" : "HOME")};
}

/// No value unless the word is a finding's id, or a slip away from one.
std::optional<int> explain_id(const std::string& word) {
  // The whole tag of a message, such as error[driver-stub]:, will do.
  const Strings pieces = split(lower(trim(word)), "[]");
  const std::string& id = pieces[pieces.size() > 2 ? 1 : 0];
  const std::string text = explanation_of(id);
  if (!text.empty()) return print(text);
  const std::string guess = contains(word, " ") ? "" : closest(id, finding_names());
  if (guess.empty()) return std::nullopt;
  return misuse("\"" + word + "\" is not a finding's id; did you mean " + guess + "?");
}

/// Gives the file, or with "-" standard input, to `take` until that returns false. Returns what
/// went wrong.
std::string read_input(const std::string& path, const std::function<bool(std::string_view)>& take) {
  std::FILE* file = path == "-" ? stdin : os::open(path, "rb");
  std::string piece(size_t{64} << 10U, 0);
  for (size_t count = 0; file != nullptr &&
                         (count = std::fread(piece.data(), 1, piece.size(), file)) > 0 &&
                         take({piece.data(), count});) {
  }
  const bool is_read = file != nullptr && std::ferror(file) == 0;
  const std::string reason = std::strerror(errno);
  if (file != nullptr && file != stdin) std::fclose(file);
  return is_read ? "" : "cannot read " + (path == "-" ? "standard input" : path) + ": " + reason;
}

int run_matrix(const Arguments& arguments, const TextStyle& style) {
  const std::string& path = arguments.operands[0];
  std::string bytes;
  const std::string error = read_input(
      path, [&](std::string_view piece) { return bytes.append(piece).size() <= kMaxMatrixFile; });
  if (!error.empty()) return misuse(error);
  if (bytes.size() > kMaxMatrixFile)
    return misuse(path + " is larger than 1 MiB, the limit for a matrix");
  const MatrixFile file = read_matrix(bytes);
  if (!file.error.empty()) return misuse(path + ":" + file.error);
  Plan plan = make_plan(file.matrix);
  if (arguments.pairs) keep_pairs(plan);
  check_limits(plan, arguments.format);
  const bool has_error = plan.verdict.has_error();
  if (arguments.format == PlanFormat::Table)
    return print(plan_text(plan, arguments.format) + findings_text(plan.verdict, style), has_error);
  // What another program will read is whole, or is not printed.
  std::fputs(findings_text(plan.verdict, {}).c_str(), stderr);
  return print(has_error && !arguments.json ? "" : plan_text(plan, arguments.format), has_error);
}

int run_explain(const System& system, const Arguments& arguments, const ExamineRequest& request,
                const TextStyle& style) {
  const std::string& log = arguments.log;
  if (log.empty() && system.is_file(arguments.text))
    return misuse(arguments.text + " is a file; to explain what it holds: explain --log " +
                  shell_quote(arguments.text));
  Scanner scanner;
  if (log.empty() && arguments.text != "-") {
    scanner.feed(arguments.text);
  } else {
    const std::string error = read_input(log.empty() ? "-" : log, [&](std::string_view piece) {
      scanner.feed(piece);
      return true;
    });
    if (!error.empty()) return misuse(error);
  }
  const ScannedText scanned = scanner.finish();
  if (scanned.is_blank)
    return misuse(
        "there is no text to explain; most errors go to standard error, so add 2>&1 before a pipe");
  const Examination examination = explain_text(system, request, scanned);
  return print(
      arguments.json ? examination_json(examination) : explanation_text(examination, style), true);
}

Installer installer_at_hand(const System& system) {
  const Strings prefixes = environments_at_hand(system, system.current_folder());
  // The system's Python comes as its interpreter, and is no place to install into.
  return prefixes.empty() || !system.is_folder(prefixes[0])
             ? Installer()
             : observe_installer(system, prefixes[0]);
}

int run_advise(const System& system, const Arguments& arguments,
               const std::optional<Machine>& target, const DriverAccess& access,
               const Verdict& options) {
  const Constraints& given = arguments.versions;
  const FrameworkRow* framework = arguments.framework;
  const bool has_question = target || given.cuda.known() || !given.libraries.empty();
  // A build is wanted for some machine, so --cuda only narrows that question.
  const bool asks_about_here = framework == nullptr ? !has_question : !target;
  Machine machine =
      asks_about_here ? ask_local_machine(system, access) : target.value_or(Machine());
  machine.windows = machine.windows || system.is_windows();
  if (!has_question && machine.gpus.empty()) {
    return misuse(
        "no GPU is visible here, so say what to advise on: advise --gpu T4, or a version such as "
        "--driver 535");
  }
  Environment environment;
  environment.installer = installer_at_hand(system);
  Advice advice = framework == nullptr
                      ? advise(machine, given)
                      : advise_framework(*framework, machine, given.cuda, environment.installer);
  for (FittingBuild& build : advice.builds) build.command = lasting(build.command, environment);
  if (advice.verdict.has_error() && advice.verdict.findings[0].id == Id::OptionInvalid)
    return misuse(advice.verdict);
  advice.verdict.merge(options);
  return print(arguments.json ? advice_json(advice) : advice_text(advice, text_style(system)),
               advice.verdict.has_error());
}

}  // namespace

int run_doctor(const System& system, const Strings& command_line) {
  watch_nothing();
  if (command_line.size() == 2 && command_line[1] == kDriverQueryFlag) return answer_driver_query();
  if (const std::optional<int> status = run_nvcc(system, command_line)) return *status;
  const Arguments arguments =
      parse_arguments({command_line.begin() + 1, command_line.end()}, system.is_folder("build"));
  if (!arguments.misuse.empty()) return misuse(arguments.misuse);
  if (arguments.command == Command::Help) return print(usage());
  if (arguments.command == Command::Version)
    return print(std::string("gpustack-doctor ") + kBuildVersion + "\n");
  if (arguments.command == Command::Matrix) return run_matrix(arguments, text_style(system));
  if (const std::optional<int> status =
          arguments.text.empty() ? std::nullopt : explain_id(arguments.text))
    return *status;

  Verdict options;
  Policy policy;
  policy.waivers = parse_waivers(join(arguments.allow, ";"), "--allow", options);
  const Place place = find_place(system, arguments);
  if (!place.misuse.empty()) return misuse(place.misuse);
  std::optional<Machine> target;
  if (!arguments.gpus.empty() || !arguments.drivers.empty()) {
    target = declared_machine(join(arguments.gpus, ";"), "--gpu", join(arguments.drivers, ";"),
                              "--driver", place.system.is_windows(), options);
  }
  const DriverAccess access{
      command_line[0], parse_driver_timeout(arguments.driver_timeout, "--driver-timeout", options)};
  if (options.has_error()) return misuse(options);
  if (arguments.command == Command::Advise)
    return run_advise(system, arguments, target, access, options);

  // The child that asks the driver inherits them.
  const bool is_ours = place.has_our_gpus && place.system.is_windows() == system.is_windows();
  for (const auto& [name, value] : is_ours ? arguments.variables : Variables())
    os::set_env(name, value);
  const ExamineRequest request{place, target, access, policy, options};
  TextStyle style = text_style(system);
  if (place.system.is_rooted()) style.home.clear();
  if (arguments.command == Command::Explain) return run_explain(system, arguments, request, style);
  if (arguments.command == Command::Run)
    return end_like(run_and_explain(system, request, arguments, {false, style.home}, {}, {}));
  if (arguments.command == Command::Build)
    return check_and_build(system, request, arguments, {false, style.home});
  const Examination examination = examine_request(system, request, arguments.isolated);
  const Verdict& verdict = examination.report.verdict;
  const bool is_in_doubt = verdict.count(Severity::Warning) > 0 || examination.has_unexamined_path;
  return print(arguments.json ? examination_json(examination)
                              : examination_text(examination, style, arguments.verbose),
               verdict.has_error() || (arguments.strict && is_in_doubt));
}

}  // namespace gpustack
