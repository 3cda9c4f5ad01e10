#include "model/finding.h"

namespace gpustack {

Finding& Finding::with(std::string_view label, const std::string& text) {
  if (!text.empty()) details.push_back({std::string(label), text});
  return *this;
}

Finding& Finding::about(Subject what) {
  subject = what;
  return *this;
}

Finding& Finding::as(Severity level) {
  severity = level;
  return *this;
}

Finding& Finding::caused_by(const std::string& key) {
  cause = key;
  return *this;
}

Finding& Verdict::add(Id id, const std::string& message, const Fix& fix) {
  return add(Finding{id, row_of(id).severity, message, fix});
}

Finding& Verdict::add(const Finding& finding) {
  findings.push_back(finding);
  return findings.back();
}

void Verdict::add(const Gaps& gaps) {
  for (const Gap& gap : gaps) leave_unexamined(describe(gap));
}

void Verdict::leave_unexamined(const std::string& what) {
  add_unique(not_checked, what);
  add_unique(unexamined, what);
}

void Verdict::merge(const Verdict& other) {
  for (const Finding& finding : other.findings) {
    const bool repeated = any_of(findings, [&](const Finding& known) {
      return (known.id == finding.id && known.message == finding.message &&
              known.weight() == finding.weight() && known.standing == finding.standing);
    });
    if (!repeated) findings.push_back(finding);
  }
  for (const std::string& gap : other.not_checked) add_unique(not_checked, gap);
  for (const std::string& gap : other.unexamined) add_unique(unexamined, gap);
}

void Verdict::merge_as_possible(Verdict other) {
  for (Finding& finding : other.findings) finding.is_only_possible = true;
  merge(other);
}

void Verdict::blame(Id cause, const std::vector<Id>& effects) {
  for (Finding& first : findings) {
    if (first.id != cause || first.severity != Severity::Error) continue;
    if (first.cause.empty()) first.cause = first.message;
    for (Finding& other : findings) {
      const bool is_effect = effects.empty() || has(effects, other.id);
      if (is_effect && &other != &first && other.severity != Severity::Note)
        other.explained_by = first.cause;
    }
    return;
  }
}

size_t Verdict::count(Severity severity) const {
  return count_if(findings, [&](const Finding& finding) { return finding.weight() == severity; });
}

}  // namespace gpustack
