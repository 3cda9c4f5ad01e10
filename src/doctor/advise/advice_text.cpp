#include "doctor/advise/advice_report.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"

namespace gpustack {
namespace {

/// "9.0 to 9.2, 10.0, 10.1".
std::string releases_text(const std::vector<Version>& releases) {
  Strings runs;
  for (size_t first = 0, last = 0; first < releases.size(); first = ++last) {
    while (last + 1 < releases.size() &&
           releases[last + 1] == Version(releases[last].major, releases[last].minor + 1))
      ++last;
    runs.push_back(
        releases[first].str() +
        (last == first ? "" : (last == first + 1 ? ", " : " to ") + releases[last].str()));
  }
  return runs.empty() ? "none" : join(runs, ", ");
}

std::string advice_headline(const Advice& advice) {
  const std::vector<Version>& cuda = advice.cuda;
  if (advice.framework == nullptr ? cuda.empty() : advice.builds.empty())
    return advice.verdict.has_error() ? "Nothing fits.\n" : "Nothing is known to fit.\n";
  if (advice.framework != nullptr) {
    const FittingBuild& newest = advice.builds.front();
    return std::string(advice.framework->title) + " " + newest.build->last.str() + " for CUDA " +
           newest.build->cuda.str() + " is the newest build that fits:\n\n  " +
           printable(newest.command.text()) + "\n";
  }
  if (cuda.back() == newest_known_cuda() && cuda.size() > 1)
    return "CUDA " + cuda.front().str() + " and newer fit.\n";
  return "CUDA up to " + cuda.back().str() + " fits.\n";
}

std::string rows_text(const std::vector<Strings>& rows) {
  return rows.empty() ? "" : "\n  " + join(aligned(rows), "\n  ") + "\n";
}

/// One row for each run of CUDA releases that take the same compilers, newest first.
std::vector<Strings> compiler_rows(const std::vector<Version>& releases) {
  const auto limits = [](const Version& cuda) {
    const CudaRelease& row = *find_cuda_release(cuda);
    return "gcc " + std::to_string(row.max_gcc) + ", clang " + std::to_string(row.max_clang) +
           " or MSVC " + msvc_version(row.max_msvc).str() + ", and older";
  };
  std::vector<Strings> rows;
  std::vector<Version> run;
  for (size_t i = 0; i < releases.size(); ++i) {
    run.push_back(releases[i]);
    if (i + 1 < releases.size() && limits(releases[i + 1]) == limits(releases[i])) continue;
    rows.insert(rows.begin(), {"", "for CUDA " + releases_text(run) + ": " + limits(releases[i])});
    run.clear();
  }
  constexpr size_t kMostShown = 5;
  if (rows.size() > kMostShown + 1) {
    rows.resize(kMostShown);
    rows.push_back({"", "for an older CUDA, name it with --cuda"});
  }
  if (!rows.empty()) rows[0][0] = "Host compiler";
  return rows;
}

std::string builds_text(const Advice& advice) {
  constexpr size_t kMostShown = 4;
  std::vector<Strings> rows;
  for (const FittingBuild& each : advice.builds) {
    if (rows.size() == kMostShown) break;
    const FrameworkBuild& build = *each.build;
    rows.push_back({std::string(advice.framework->title) + " " + build.first.str() +
                        (build.first == build.last ? "" : " to " + build.last.str()),
                    "CUDA " + build.cuda.str(),
                    each.requirements.front() + "  (Python " + build.python +
                        (each.needs_ptx ? "; through PTX" : "") +
                        (!build.is_verified ? "; not verified" : "") + ")"});
  }
  const size_t more = advice.builds.size() - rows.size();
  return rows_text(rows) +
         (more == 0 ? "" : "  and " + std::to_string(more) + " more; --json lists all\n");
}

}  // namespace

std::string advice_text(const Advice& advice, const TextStyle& style) {
  std::vector<Strings> rows;
  for (const Gpu& gpu : advice.gpus) {
    const ArchitectureRow* row = find_architecture(gpu.sm);
    rows.push_back({"GPU", gpu.label() + (row == nullptr ? "" : ", " + row->family)});
  }
  if (!advice.driver.version.empty() || advice.driver.cuda.known())
    rows.push_back({"Driver", advice.driver.version.empty()
                                  ? "for CUDA " + advice.driver.cuda.str()
                                  : replace_all(advice.driver.label(), "driver ", "")});
  Strings remarks = advice.remarks;
  for (const std::string& gap : advice.verdict.not_checked)
    remarks.push_back("Not checked: " + gap + ".");
  if (advice.framework == nullptr) {
    rows.push_back({"CUDA", releases_text(advice.cuda)});
    for (const FittingReleases& each : advice.libraries)
      rows.push_back({each.kind->title, releases_text(each.releases)});
    append(rows, compiler_rows(advice.cuda));
  } else {
    remarks.push_back(std::string("These builds are for ") +
                      (advice.is_for_arm ? "Arm (aarch64)" : "x86-64") + ". Their table is dated " +
                      kBuildTableDate + ".");
  }
  std::string text = advice_headline(advice) + findings_text(advice.verdict, style) +
                     rows_text(rows) + builds_text(advice);
  if (!remarks.empty()) text += "\n" + join(remarks, "\n") + "\n";
  return without_home(text, style.home);
}

}  // namespace gpustack
