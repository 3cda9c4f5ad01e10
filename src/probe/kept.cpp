#include "probe/kept.h"

#include "base/paths.h"
#include "choose/toolkit_choice.h"
#include "observe/toolkit.h"
#include "rules/kept_rules.h"
#include "system/system.h"

namespace gpustack {
namespace {

Installation copy_of(const LibraryRequest& request, size_t number, bool only_headers) {
  if (number == 0) return {};
  const Candidate& candidate = request.candidates[number - 1];
  return {candidate.version, only_headers ? candidate.include : parent_path(candidate.library)};
}

bool is_same_copy(const System& system, const LibraryRequest& request, size_t a, size_t b) {
  if (a == 0 || b == 0) return a == b;
  const Candidate& one = request.candidates[a - 1];
  const Candidate& other = request.candidates[b - 1];
  const std::string header = "/" + request.kind->header;
  return system.same_file(one.library, other.library) &&
         system.same_file(one.include + header, other.include + header);
}

Installation copy_of(const std::optional<Toolkit>& toolkit) {
  return toolkit ? Installation{toolkit->version(), toolkit->root} : Installation();
}

}  // namespace

void review_library(const System& system, const LibraryRequest& request,
                    const LibraryContext& context, Pick& pick, Verdict& verdict) {
  const std::string& title = request.kind->title;
  const size_t taken = pick.candidate != 0 ? pick.candidate : pick.headers;
  const bool only_headers = pick.candidate == 0 && pick.headers != 0;
  const Installation now = copy_of(request, taken, only_headers);
  if (!request.before.place.empty() && request.kept == 0) {
    if (taken == 0 && request.is_required) {
      for (Finding& finding : verdict.findings)
        finding.with("gone", request.before.version.str() + " in " + request.before.place);
    } else if (now.place != request.before.place || now.version != request.before.version) {
      report_changed(title, request.before, now, verdict);
    }
    return;
  }
  if (taken != 0 && taken != request.kept) return;  // It has just been chosen.
  if (taken != 0 && now.version != request.before.version)
    report_changed(title, {request.before.version, now.place}, now, verdict);

  LibraryRequest anew = request;
  anew.order.reset();
  anew.fixed = 0;
  anew.later_requirement.clear();
  const LibraryChoice whole =
      request.wants_library ? choose_library(system, anew, context) : LibraryChoice();
  size_t fresh = whole.is_usable ? whole.candidate : 0;
  Verdict unused;
  if (fresh == 0 && request.wants_headers) fresh = choose_headers(anew, context.toolkit, unused);
  pick.stays = request.kept != 0 || fresh != 0;
  if (is_same_copy(system, request, request.kept, fresh) || (taken == 0 && fresh == 0)) return;
  report_kept(title, copy_of(request, request.kept, only_headers),
              copy_of(request, fresh, !whole.is_usable), false, verdict);
}

bool review_toolkit(const System& system, const Request& request,
                    const std::optional<Toolkit>& toolkit, Verdict& verdict) {
  const std::string title = "CUDA";
  const KeptToolkit& kept = request.toolkit.kept;
  const Installation now = copy_of(toolkit);
  const bool had_one = !kept.copy.place.empty();
  if (had_one && now.place != kept.copy.place) {
    const bool is_gone = !observe_toolkit(system, kept.copy.place, request.platform).is_usable();
    if (is_gone && toolkit && request.toolkit.roots.empty())
      report_changed(title, kept.copy, now, verdict);
    if (is_gone && !toolkit && !verdict.findings.empty())
      verdict.findings.back().with("gone", kept.copy.version.str() + " in " + kept.copy.place);
    return !is_gone;
  }
  if (had_one && now.version != kept.copy.version) report_changed(title, kept.copy, now, verdict);
  if (kept.is_named || (!had_one && (toolkit || !kept.is_absent))) return toolkit.has_value();

  ToolkitSettings anew;
  anew.search = request.toolkit.search;
  anew.roots = request.toolkit.roots;
  anew.framework = request.toolkit.framework;
  anew.wants_compiler = request.toolkit.wants_compiler;
  anew.visual_studio = request.toolkit.visual_studio;
  const Installation fresh = copy_of(choose_toolkit(system, anew, request.platform).toolkit);
  if (fresh.place != now.place)
    report_kept(title, now, fresh, !request.toolkit.enabled.compiler.empty(), verdict);
  return had_one || !fresh.place.empty();
}

}  // namespace gpustack
