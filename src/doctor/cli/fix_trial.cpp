#include "doctor/cli/fix_trial.h"

#include <optional>

#include "observe/fixing.h"

namespace gpustack {
namespace {

constexpr int kMostTrials = 24;
constexpr int kMostFollowUps = 3;

class FixTrial {
 public:
  FixTrial(const System& system, const std::function<Verdict(const System&)>& judge,
           const Verdict& before)
      : system_(system), judge_(judge), before_(before.findings) {}

  void check(Finding& finding) {
    std::vector<Fix> fixes{finding.fix};
    append(fixes, finding.other_fixes);
    // A fix that works by itself comes before one that needs further steps.
    for (const int follow_ups : {0, kMostFollowUps}) {
      for (const Fix& fix : fixes) {
        if (follow_ups == 0 && !first_obstacle_.has_value() && fix.steps.empty()) return;
        const std::optional<Fix> working = completed(fix, finding, follow_ups);
        if (!working) continue;
        if (working->text() != finding.fix.text() && follow_ups != 0)
          finding.with("further", "the first step alone leaves this: " + first_obstacle_->message);
        finding.fix = *working;
        first_obstacle_.reset();
        return;
      }
    }
    name_conflict(finding);
    first_obstacle_.reset();
  }

 private:
  /// What stands in the way once the fix is made: its finding in any form, or a new error.
  std::optional<Finding> obstacle_to(const Finding& finding, const System& changed) {
    const Verdict after = judge_(changed);
    const Finding* obstacle = first_of(after.findings, [&](const Finding& left) {
      const bool is_another =
          left.message != finding.message && any_of(before_, [&](const Finding& old) {
            return old.id == left.id && old.message == left.message &&
                   old.severity >= left.severity;
          });
      return !is_another && (left.severity == Severity::Error ||
                             (left.id == finding.id && left.severity >= finding.severity));
    });
    return obstacle == nullptr ? std::nullopt : std::make_optional(*obstacle);
  }

  std::optional<Fix> completed(Fix fix, const Finding& finding, int follow_ups) {
    if (fix.steps.empty()) return std::nullopt;
    for (;; --follow_ups) {
      System changed = system_;
      // What an installer will do is for the rules about packages to judge.
      if (!apply(fix, changed) || ++trials_ > kMostTrials) return fix;
      const std::optional<Finding> obstacle = obstacle_to(finding, changed);
      if (!obstacle) return fix;
      if (!first_obstacle_) first_obstacle_ = obstacle;
      const Fix longer = in_turn({fix, obstacle->fix});
      if (follow_ups == 0 || longer.steps.size() == fix.steps.size() ||
          obstacle->message == finding.message)
        return std::nullopt;
      fix = longer;
    }
  }

  void name_conflict(Finding& finding) const {
    const Finding& obstacle = *first_obstacle_;
    const std::string tried = finding.fix.text();
    if (obstacle.message == finding.message) {
      finding.with("conflict", "this would not end it: " + tried);
    } else {
      finding.with("conflict", "after " + tried + ", " + obstacle.message);
    }
    const Fix* in_words =
        first_of(finding.other_fixes, [](const Fix& fix) { return !fix.prose.empty(); });
    const bool is_next_need = obstacle.id == finding.id && obstacle.id == Id::LibraryNotLoadable;
    finding.fix =
        !obstacle.fix.prose.empty()
            ? obstacle.fix.prose + (is_next_need ? ", and then run " + tried : "")
        : in_words != nullptr
            ? in_words->prose
            : "no search path serves all of them: install one matching set of these libraries";
  }

  const System& system_;
  const std::function<Verdict(const System&)>& judge_;
  const std::vector<Finding> before_;
  std::optional<Finding> first_obstacle_;
  int trials_ = 0;
};

}  // namespace

void try_fixes(const System& system, const std::function<Verdict(const System&)>& judge,
               Verdict& verdict) {
  FixTrial trial(system, judge, verdict);
  for (Finding& finding : verdict.findings) {
    // Only asking the driver again would show what becomes of its own faults.
    const bool is_drivers =
        finding.subject == Subject::LocalGpu || finding.subject == Subject::NoLocalGpu;
    if (finding.severity != Severity::Note && !is_drivers) trial.check(finding);
  }
  spell_out_fixes(system, verdict);
  if (!system.is_rooted()) return;
  for (Finding& finding : verdict.findings) {
    // An image is built as root, and seldom has sudo.
    for (Step& step : finding.fix.steps)
      erase_if(step.words, [](const std::string& word) { return word == "sudo"; });
  }
}

}  // namespace gpustack
