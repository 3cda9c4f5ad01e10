// gpustack-probe VERB REQUEST RUN: answers one question of the CMake package. RUN tells one
// configure run from the next. Beside the request it writes REQUEST.cmake, REQUEST.json and
// REQUEST.promise, and keeps REQUEST.cache. The verb `verify` is run by the build.
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/build_version.h"
#include "base/ranges.h"
#include "choose/toolkit_choice.h"
#include "launcher/launcher.h"
#include "observe/driver.h"
#include "observe/fixing.h"
#include "probe/answer.h"
#include "probe/cache.h"
#include "probe/check_data.h"
#include "probe/promise.h"
#include "probe/verify.h"
#include "report/policy.h"
#include "report/report_json.h"
#include "rules/architecture_selection.h"
#include "rules/steering_rules.h"
#include "rules/target_rules.h"

namespace gpustack {
namespace {

struct Question {
  const System& system;
  std::string self;
  Request request;
  Record driver;  ///< Its answer, if it was asked.

  [[nodiscard]] Toolkit toolkit() const {
    return choose_toolkit(system, request.toolkit, request.platform).toolkit.value_or(Toolkit());
  }

  [[nodiscard]] Verdict under_policy(Verdict verdict) const {
    Verdict reported_by_the_survey;
    apply_policy(read_policy(request, reported_by_the_survey), verdict);
    return verdict;
  }
};

Answer answer_survey(const Question& question) {
  Survey found = run_survey(question.system, question.request, question.driver);
  spell_out_fixes(question.system, found.report.verdict);
  found.report.verdict.not_checked.emplace_back(kNotYetBuilt);
  const Report& report = found.report;
  Answer answer = survey_answer(found);
  if (report.toolkit) {
    answer.set("check", check_data(*report.toolkit, report.architectures.list,
                                   question.request.platform.windows));
  }
  answer.report = report_json(report).str() + "\n";
  answer.promise = save_promise(question.request, report).str();
  return answer;
}

Answer answer_enable(const Question& question) {
  Question enabling = question;
  enabling.request.enabling_cuda = true;
  return answer_survey(enabling);
}

Answer answer_toolkit(const Question& question) {
  const Toolkit found = question.toolkit();
  return found.root.empty()
             ? Answer().set("errors", "there is no toolkit")
             : Answer().set("root", found.root).set("version", found.version().str());
}

Answer answer_select(const Question& question) {
  const Request& request = question.request;
  const Toolkit toolkit = question.toolkit();
  Verdict judged_before;
  const std::string& own = request.selecting_target;
  const Architectures tree = read_architectures(
      own.empty() ? request.options.architectures.fixed : own, "", toolkit, {}, judged_before);
  Verdict verdict;
  const Architectures selected = best_for_each_gpu(
      buildable_architectures(request.selection, request.selecting_command, toolkit, verdict),
      tree);
  return Answer()
      .set("selection", to_cmake(selected))
      .set("images", image_names(images_of(selected, {})))
      .set("device_link", to_cmake(device_link_additions(selected, tree)))
      .set_findings(verdict);
}

Answer answer_range(const Question& question) {
  const UsersRange& asked = question.request.range;
  Verdict verdict;
  const std::string text =
      users_range(asked.text, asked.library, asked.built, asked.is_linked, verdict);
  return Answer().set("range", text).set_findings(question.under_policy(verdict));
}

Answer answer_bundle(const Question& question) {
  const Bundle planned =
      plan_bundle(question.system, question.request.bundle, question.request, question.toolkit());
  return bundle_answer(planned).set_findings(question.under_policy(planned.verdict));
}

Answer answer_code(const Question& question) {
  return Answer().set("check", check_code(question.toolkit(), question.request.code));
}

NvccRules shared_rules(const Request& request, const Toolkit& toolkit) {
  NvccRules rules = request.shared_rules;
  Verdict judged_before;
  rules.architectures.list =
      read_architectures(request.options.architectures.fixed, "", toolkit, {}, judged_before);
  return rules;
}

Answer answer_fit(const Question& question) {
  const Request& request = question.request;
  const Toolkit toolkit = question.toolkit();
  const NvccRules rules = shared_rules(request, toolkit);
  const TargetFit fit = fit_target(request.to_fit, rules.architectures, toolkit, rules.needs_cxx14,
                                   request.has_others);
  return Answer()
      .set("architectures", fit.architectures)
      .set_flag("needs_launcher", fit.needs_launcher)
      .set_flag("replaces_flags", fit.replaces_flags)
      .set("old", fit.old_list)
      .set("new", fit.new_list)
      .set("old_standard", fit.old_standard);
}

Answer answer_share(const Question& question) {
  const Request& request = question.request;
  const Toolkit toolkit = question.toolkit();
  const SharedStack stack{toolkit, request.shared_libraries, shared_rules(request, toolkit),
                          question.self};
  const Prefix prefix = request.platform.cross || request.platform.windows
                            ? Prefix{"", stack.toolkit.root, {}}
                            : provide_prefix(question.system, stack, request.home);
  return Answer()
      .set("prefix", prefix.path)
      .set("toolkit_root", prefix.toolkit_root)
      .set_list("run_paths", prefix.run_paths);
}

struct Verb {
  const char* name;
  Answer (*answer)(const Question&);
  bool asks_the_driver;
};

constexpr std::initializer_list<Verb> kVerbs = {
    {"toolkit", answer_toolkit, false},  // Which toolkit is it? The libraries are searched near it.
    {"survey", answer_survey, true},     // Which stack is it, and is it sound?
    {"enable", answer_enable, true},     // The same, where CUDA has to be compiled.
    {"trial", answer_enable,
     true},  // The same, once CMake has failed to compile for trial.architecture.
    {"share", answer_share, false},  // Makes the prefix of links.
    {"fit", answer_fit, false},  // What of a target's own must give way, under the toolchain file?
    {"select", answer_select, false},  // For gpustack_select_architectures().
    {"range", answer_range, false},    // For a REQUIRE of gpustack_install_dependency().
    {"bundle", answer_bundle, false},  // Which of NVIDIA's libraries do these targets load?
    {"code", answer_code, false},  // On which GPUs do they run, as a table for gpustack_check()?
};

int refuse(int status, const std::string& why) {
  std::fprintf(stderr, "%s\n", why.c_str());
  return status;
}

int run_probe(const System& system, const Strings& arguments) {
  if (arguments.size() == 2 && arguments[1] == kDriverQueryFlag) return answer_driver_query();
  if (const std::optional<int> status = run_launcher(system, arguments)) return *status;
  if (const std::optional<int> status = run_nvcc(system, arguments)) return *status;
  if (arguments.size() == 4 && arguments[1] == "verify")
    return run_verify(system, arguments[2], arguments[3]);
  const Verb* verb = first_of(
      kVerbs, [&](const Verb& each) { return arguments.size() == 4 && arguments[1] == each.name; });
  const Record written(verb == nullptr ? "" : system.read_unwatched(arguments[2]));
  if (verb == nullptr || written.get("version") != kBuildVersion) {
    return refuse(2, std::string("this is the probe of GpuStack ") + kBuildVersion +
                         ", and only that package can run it");
  }
  const std::string& self = arguments[0];
  const std::string& file = arguments[2];
  Question question{system, self, parse_request(system, written), {}};
  const Request& request = question.request;
  if (!request.unknown_keys.empty())
    return refuse(2, "the request has the unknown key " + request.unknown_keys[0]);

  // Compilers that we try must leave nothing outside the build tree.
  for (const char* variable : {"TMPDIR", "TMP", "TEMP"})
    os::set_env(variable, request.compilers.scratch);
  if (verb->asks_the_driver && request.consults_driver())
    question.driver = cached_driver_answer(system, self, request, arguments[3]);
  const Answer answer =
      cached_answer(system, self, file + ".cache", written.str() + question.driver.str(),
                    [&] { return verb->answer(question); });
  if (write_text(file + ".cmake",
                 with_listable_paths(system, answer.code, request.home + "/places")) &&
      (answer.report.empty() || (write_text(file + ".json", answer.report) &&
                                 write_text(file + ".promise", answer.promise))))
    return 0;
  constexpr int kCannotWrite = 73;  // cmake/package/probe.cmake knows it.
  return refuse(kCannotWrite,
                "cannot write to " + request.compilers.scratch + ": " + std::strerror(errno));
}

}  // namespace
}  // namespace gpustack

int main(int argc, char** argv) {
  return gpustack::run_probe(gpustack::System::host(), gpustack::os::arguments(argc, argv));
}
