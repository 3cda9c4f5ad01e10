#include "rules/steering_rules.h"

#include "base/paths.h"
#include "rules/architecture_choice.h"
#include "rules/flag_rules.h"
#include "rules/nvcc_flags.h"

namespace gpustack {

TargetFit fit_target(const TargetGroup& target, const SharedArchitectures& shared,
                     const Toolkit& toolkit, bool needs_cxx14, bool has_others) {
  TargetFit fit;
  const std::string standard = standard_in_flags(target.flags);
  if (needs_cxx14 && is_old_standard(standard)) fit.old_standard = "C++" + standard;
  fit.needs_launcher = !fit.old_standard.empty() || is_too_old_for_cccl(standard, toolkit) ||
                       has(words_of_flags(target.flags), "-flto");

  const std::string chosen = to_cmake(shared.list);
  const FlagArchitectures flags = architectures_in_flags(target.flags);
  if (chosen.empty() || contains(target.architectures, "$<")) return fit;
  const bool has_list = target.architectures != chosen && !is_off(target.architectures);
  Strings entries = has_list ? split_list(target.architectures, ";") : Strings();
  append(entries, flags.entries);
  if (entries.empty() && target.architectures == chosen) return fit;
  Verdict verdict;
  const Architectures own = read_architectures(join(entries, ";"), "", toolkit, {}, verdict);
  // A list for single sources, or for newer GPUs than other kernels have, is what that code needs.
  const bool is_for_newer_gpus =
      has_others && !own.empty() && own.front().sm > shared.list.front().sm;
  const std::optional<Architectures> fitted = fit_architectures(
      entries, {shared.list, shared.are_binding && !target.has_source_flags && !is_for_newer_gpus},
      toolkit);
  if (fitted && (!entries.empty() || !flags.has_hidden)) {
    fit.architectures = fit.new_list = to_cmake(*fitted);
    fit.old_list = verdict.has_error() ? join(entries, ";") : to_cmake(own);
    fit.replaces_flags = !flags.entries.empty();
    fit.needs_launcher = fit.needs_launcher || fit.replaces_flags;
  } else if (!has_list && !target.has_source_flags && !flags.entries.empty() &&
             any_of(own, [](const Architecture& entry) { return entry.suffix == 0; })) {
    fit.architectures = "OFF";  // Its flags say it all.
  }
  return fit;
}

void report_replaced(const std::vector<ReplacedSetting>& settings, Verdict& verdict) {
  Strings messages;
  for (const ReplacedSetting& setting : settings) {
    add_unique(messages, "the project sets " + setting.what + " to " + setting.old_value +
                             ", and the build takes " + setting.new_value + " in its place");
  }
  for (const std::string& message : messages)
    verdict.add(Id::SettingReplaced, message, "none is needed; what you set with -D always wins");
}

std::string complaint_in_log(const std::string& log, const std::string& name) {
  constexpr size_t kLongest = 300;
  const Strings subjects = name == "CUDA" ? Strings{"cuda", "nvcc", ".cu("} : Strings{lower(name)};
  std::string last;
  for (const std::string& line : split_list(log, "\n")) {
    if (!any_of(Strings{"nvcc fatal", "rror: ", "undefined reference", "cannot find"},
                [&](const std::string& sign) { return contains(line, sign); }))
      continue;
    // A directory's name says nothing: the whole project may lie in ~/cuda-work.
    const auto names_subject = [&](const std::string& word) {
      return any_of(subjects, [&](const std::string& each) {
        return contains(lower(file_name(word)), each);
      });
    };
    if (any_of(split_list(line, " "), names_subject)) last = trim(line).substr(0, kLongest);
  }
  return last;
}

void report_built_without(const std::string& title, const Absence& absence, Verdict& verdict) {
  const Finding* cause = first_of(verdict.findings, [](const Finding& finding) {
    return finding.severity == Severity::Error && finding.standing != Standing::PassedOver &&
           finding.subject != Subject::LocalGpu && finding.subject != Subject::NoLocalGpu &&
           finding.subject != Subject::Loading;
  });
  Verdict own;
  Finding& finding =
      own.add(Id::BuiltWithout, "the project has looked for " + title + ", but builds without it",
              "read what the project has printed above about " + title);
  if (cause != nullptr) {
    finding.fix = cause->fix;
    finding.with("cause", cause->message);
  } else {
    finding.with("its log", absence.complaint).with("off", join(absence.options, " "));
    if (absence.complaint.empty() && absence.options.size() == 1)
      finding.fix = "configure with -D" + absence.options[0] +
                    "=ON; if the project switches that "
                    "off again, read what it prints about " +
                    title;
  }
  verdict.findings = own.findings;
}

}  // namespace gpustack
