#include "doctor/explain/name_rules.h"

#include "doctor/explain/name_table.h"
#include "model/cuda_table.h"

namespace gpustack {
namespace {

/// Whether no release lies between the two, whose headers were not read.
bool are_neighbours(const NameTable& table, const Version& older, const Version& newer) {
  if (table.key != "CUDA") return newer.minor == 0 || newer.minor == older.minor + 1;
  return !any_of(cuda_table(), [&](const CudaRelease& row) {
    return row.default_sm != 0 && row.cuda > older && row.cuda < newer;
  });
}

/// "CUDA 13.0", or the span in which the release lies.
std::string release_or_span(const NameTable& table, const Version& release) {
  const Version older = table.before(release);
  if (are_neighbours(table, older, release)) return table.title + " " + release.str();
  return "a " + table.title + " after " + older.str() + ", and no later than " + release.str() +
         ",";
}

Finding dated(Id id, const std::string& message, const std::string& fix, const NameTable& table,
              const KnownRelease& used, bool is_certain) {
  Finding finding{id, Severity::Error, message, fix};
  finding.confirmed = is_certain;
  if (used.version.known())
    return finding.with(used.origin, table.title + " is " + used.version.str());
  return finding.with("to tell", table.key == "CUDA" ? "nvcc --version, for the nvcc of the build"
                                                     : "look at CUDNN_MAJOR in cudnn_version.h");
}

std::optional<Finding> check_presence(const std::string& name,
                                      const std::vector<NameHistory>& history,
                                      const KnownRelease& used) {
  const Version& release = used.version;
  const NameTable& table = *history[0].table;
  // With no release known, the name's last change is the likeliest.
  const NameHistory* span = &history.back();
  for (const NameHistory& each : history) {
    if (release.known() && (&each == history.data() || compare_known(release, each.first) >= 0))
      span = &each;
  }
  const Version gone = table.after(span->last);
  if (gone.known() && (!release.known() || compare_known(release, span->last) > 0)) {
    return dated(Id::ApiRemoved, release_or_span(table, gone) + " removed " + name,
                 "use a release of the project for " + table.title + " " + gone.str() +
                     " and later, or port that code; or build with " + table.title + " " +
                     span->last.str(),
                 table, used, release >= gone);
  }
  const Version without = table.before(span->first);
  if (!without.known() || (release.known() && compare_known(release, span->first) >= 0))
    return std::nullopt;
  return dated(
      Id::VersionUnsatisfied,
      release_or_span(table, span->first) + " added " + name + ", so older headers do not have it",
      "build with " + table.title + " " + span->first.str() +
          " or newer, or use an older release of the project",
      table, used, release.known() && compare_known(release, without) <= 0);
}

Finding check_call(const std::string& name, const NameHistory& span, const KnownRelease& used) {
  const NameTable& table = *span.table;
  Version change = span.changes[0];
  for (const Version& each : span.changes) {
    if (compare_known(used.version, each) >= 0) change = each;
  }
  const std::string what = release_or_span(table, change) + " changed the parameters of " + name;
  if (compare_known(used.version, change) < 0)
    return dated(Id::VersionUnsatisfied, what + ", and the code may be written for the new ones",
                 "build with " + table.title + " " + change.str() +
                     " or newer, or use an older release of the project",
                 table, used, false);
  // Long after a change, the call is as likely to be a plain mistake.
  return dated(Id::ApiRemoved, what,
               "use a release of the project for " + table.title + " " + change.str() +
                   " and later, or port that call; or build with " + table.title + " " +
                   table.before(change).str(),
               table, used, used.version.major == change.major);
}

}  // namespace

std::optional<Finding> check_name(const FoundMessage& message, const Releases& releases) {
  const std::string name = value_named(message.values, "whole");
  const std::string kind = value_named(message.values, "kind");
  if (!has({"declared", "removed", "changed"}, kind)) return std::nullopt;
  const std::vector<NameHistory> history = history_of(name);
  const auto known = releases.find(history[0].table->key);
  const KnownRelease used = known == releases.end() ? KnownRelease() : known->second;
  if (kind == "changed") return check_call(name, history.back(), used);
  return check_presence(name, history, used);
}

}  // namespace gpustack
