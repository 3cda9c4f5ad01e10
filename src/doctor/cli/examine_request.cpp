#include "doctor/cli/examine_request.h"

#include "doctor/cli/fix_trial.h"
#include "report/policy.h"

namespace gpustack {

Examination examine_request(const System& host, const ExamineRequest& request, bool is_isolated,
                            const std::function<void(const System&, Examination&)>& go_further) {
  const Place& place = request.place;
  std::optional<Machine> local;
  const auto local_machine = [&] {
    if (!local) local = place.has_our_gpus ? ask_local_machine(host, request.access) : Machine();
    return *local;
  };
  const auto judge = [&](const System& system) {
    Examination examination =
        examine(system, place.paths, request.target, is_isolated, local_machine);
    if (go_further) go_further(system, examination);
    examination.report.verdict.merge(request.options);
    apply_policy(request.policy, examination.report.verdict);
    return examination;
  };
  Examination examination = judge(place.system);
  Verdict& verdict = examination.report.verdict;
  try_fixes(
      place.system, [&](const System& changed) { return judge(changed).report.verdict; }, verdict);
  for (Finding& finding : verdict.findings) {
    if (place.system.is_rooted() && !finding.fix.steps.empty())
      finding.with("where", "run the fix inside that system, not on this one");
  }
  return examination;
}

}  // namespace gpustack
