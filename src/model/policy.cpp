#include "model/policy.h"
#include <algorithm>

namespace gpustack {
namespace {

Severity heaviest_in_a_build(Subject subject, const Policy& policy) {
  switch (subject) {
    case Subject::Compiler: return policy.enabling_cuda ? Severity::Error : Severity::Note;
    case Subject::Loading: return Severity::Warning;
    case Subject::LocalGpu: return policy.native ? Severity::Error : Severity::Warning;
    case Subject::NoLocalGpu: return policy.native ? Severity::Error : Severity::Note;
    case Subject::Build: break;
  }
  return Severity::Error;
}

}  // namespace

bool Waivers::covers(const Finding& finding) const {
  return finding.severity != Severity::Note && row_of(finding.id).can_be_waived &&
         (bits_ >> static_cast<unsigned>(finding.id) & 1U) != 0;
}

Severity weight(const Finding& finding, const Policy& policy) {
  if (policy.waives(finding)) return Severity::Note;
  const Severity most =
      policy.for_build ? heaviest_in_a_build(finding.subject, policy) : Severity::Error;
  return std::min(finding.weight(), most);
}

bool blocks(const Finding& finding, const Policy& policy) {
  return finding.standing == Standing::InUse && weight(finding, policy) == Severity::Error;
}

bool blocks(const Verdict& verdict, const Policy& policy) {
  return any_of(verdict.findings, [&](const Finding& finding) { return blocks(finding, policy); });
}

}  // namespace gpustack
