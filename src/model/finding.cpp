#include "model/finding.h"

namespace gpustack {
namespace {

constexpr const char* kUnwaivableIds =
    "probe-unavailable option-invalid toolkit-not-found compiler-not-found library-not-found "
    "architecture-invalid";

constexpr const char* kWaivableIds =
    "toolkit-mixed host-compiler-unsupported version-unsatisfied library-damaged "
    "header-library-mismatch cuda-version-mismatch library-part-missing library-parts-mixed "
    "library-not-linkable library-not-loadable library-shadowed search-path-mistake "
    "architecture-unsupported architecture-overridden gpu-unsupported gpu-not-covered gpu-ptx-only "
    "driver-missing driver-stub driver-too-old ptx-too-new driver-mismatch driver-init-failed "
    "driver-unresponsive no-gpu-visible release-unknown";

}  // namespace

const char* severity_name(Severity severity) {
  return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

Finding& Finding::with(const std::string& label, const std::string& text) {
  if (!text.empty()) details.push_back({label, text});
  return *this;
}

Finding& Finding::about(Subject what) {
  subject = what;
  return *this;
}

Finding& Verdict::add(const std::string& id, Severity severity, const std::string& message,
                      const std::string& fix) {
  findings.push_back({id, severity, message, fix, Subject::Build, {}, false});
  return findings.back();
}

Finding& Verdict::error(const std::string& id, const std::string& message, const std::string& fix) {
  return add(id, Severity::Error, message, fix);
}

Finding& Verdict::warning(const std::string& id, const std::string& message,
                          const std::string& fix) {
  return add(id, Severity::Warning, message, fix);
}

void Verdict::merge(const Verdict& other) {
  for (const Finding& finding : other.findings) {
    bool repeated = false;
    for (const Finding& known : findings) {
      repeated = repeated || (known.id == finding.id && known.message == finding.message &&
                              known.severity == finding.severity);
    }
    if (!repeated) findings.push_back(finding);
  }
  for (const std::string& gap : other.not_checked) add_unique(not_checked, gap);
}

void Verdict::fold(const std::string& id) {
  std::vector<Finding> kept;
  for (const Finding& finding : findings) {
    Finding* first = nullptr;
    for (Finding& earlier : kept) {
      if (finding.id == id && earlier.id == id && earlier.fix == finding.fix) first = &earlier;
    }
    if (first == nullptr) {
      kept.push_back(finding);
    } else {
      first->with("also", finding.message);
    }
  }
  findings = kept;
}

size_t Verdict::count(Severity severity) const {
  size_t total = 0;
  for (const Finding& finding : findings) total += finding.severity == severity ? 1 : 0;
  return total;
}

Strings finding_ids() { return split(std::string(kUnwaivableIds) + " " + kWaivableIds, " "); }

bool can_be_waived(const std::string& id) { return has(split(kWaivableIds, " "), id); }

}  // namespace gpustack
