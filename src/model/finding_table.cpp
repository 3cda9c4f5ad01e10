#include "model/finding_table.h"

namespace gpustack {
namespace {

#define GPUSTACK_ROW(name, id, severity, waivable) {id, Severity::severity, waivable},
constexpr FindingRow kFindings[] = {GPUSTACK_FINDINGS(GPUSTACK_ROW)};
#undef GPUSTACK_ROW

}  // namespace

const char* severity_name(Severity severity) {
  return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

const FindingRow& row_of(Id id) { return kFindings[static_cast<size_t>(id)]; }

std::optional<Id> id_named(const std::string& name) {
  for (const FindingRow& row : kFindings) {
    if (name == row.name) return static_cast<Id>(&row - kFindings);
  }
  return std::nullopt;
}

Strings finding_names() {
  Strings names;
  for (const FindingRow& row : kFindings) add_unique(names, row.name);
  return names;
}

}  // namespace gpustack
