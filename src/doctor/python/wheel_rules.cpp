#include "doctor/python/wheel_rules.h"

#include "program/workload_rules.h"

namespace gpustack {
namespace {

/// The record for this CUDA major, or else the first.
const WheelRecord* record_to_keep(const Wheel& wheel, int cuda_major) {
  const WheelRecord* own = first_with(wheel.records, &WheelRecord::cuda, cuda_major);
  return own != nullptr || wheel.records.empty() ? own : wheel.records.data();
}

}  // namespace

void check_wheel(const Wheel& wheel, WantedCuda wanted, const Machine& machine,
                 const Installer& installer, bool is_used, Verdict& verdict) {
  const Strings listed = labels_of(wheel.records);
  const Strings names =
      mapped(wheel.records, [](const WheelRecord& record) { return record.name; });
  const int files_cuda = wheel.library ? wheel.library->cuda().major : 0;
  const WheelRecord* kept =
      record_to_keep(wheel, wanted.version.known() ? wanted.version.major : files_cuda);
  const bool kept_fits =
      kept != nullptr && (!wanted.version.known() || kept->cuda == wanted.version.major);
  const Fix reinstall = !kept_fits
                            ? Fix()
                            : in_turn({installer.uninstall(names.size() > 1 ? names : Strings()),
                                       installer.reinstall({kept->name + "==" + kept->version})});
  Verdict own;
  if (!wheel.library) {
    own.add(Id::LibraryNotFound,
            "pip lists " + join_words(listed, "and") + ", but its files are gone",
            reinstall.or_else(installer.uninstall(names)))
        .with("directory", wheel.folder)
        .with("usually", "another CUDA release's wheel shared the directory, and was uninstalled")
        .error_if(kept_fits);
    verdict.merge(own);
    return;
  }
  Library library = *wheel.library;
  if (kept_fits) library.wheel_version = kept->version;
  if (!wanted.version.known() && kept != nullptr)
    wanted = {Version(kept->cuda), "pip lists it as " + kept->name};
  // A wheel for another CUDA than the framework's is its own check's business, if it is loaded.
  check_library(library, kept_fits ? wanted : WantedCuda{}, own);
  if (own.findings.empty() && names.size() > 1) {
    own.add(Id::LibraryPartsMixed,
            join_words(names, "and") + " overwrite each other; the files are now " +
                library.label() + " for CUDA " + library.cuda().str(),
            reinstall.or_else(installer.uninstall(names)))
        .as(Severity::Warning);
  }
  for (Finding& finding : own.findings) {
    if (finding.severity == Severity::Note) continue;
    finding.with("pip lists", join(listed, ", "));
    if (!reinstall.empty()) finding.fix = reinstall;
    // Whatever else is wrong with the files of the other wheel ends with the same fix.
    if (kept_fits && names.size() > 1 && files_cuda != 0 && files_cuda != kept->cuda)
      finding.caused_by(overwritten_cause(*wheel.kind)).is_root = true;
  }
  if (!own.has_error() && !is_used) check_use({library, library}, {}, machine, own);
  verdict.merge(own);
}

}  // namespace gpustack
