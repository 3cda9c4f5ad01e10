#include "probe/library_choice.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "observe/host_compiler.h"
#include "observe/library.h"
#include "probe/request.h"
#include "rules/library_rules.h"

namespace gpustack {
namespace {

bool is_misfit(const Finding& finding) {
  return finding.severity == Severity::Error ||
         (finding.severity == Severity::Warning && finding.id == "cuda-version-mismatch");
}

bool fits(const LibraryChoice& choice) {
  for (const Finding& finding : choice.verdict.findings) {
    if (is_misfit(finding)) return false;
  }
  return true;
}

class LibrarySearch {
 public:
  LibrarySearch(const Record& request, Component component, const Toolkit& toolkit,
                const ConfigurePolicy& policy)
      : request_(request),
        names_(names_of(component)),
        key_(names_.key),
        toolkit_(toolkit),
        policy_(policy),
        count_(parse_int(request.get(key_ + ".count")).value_or(0)) {}

  LibraryChoice choose() {
    const int fixed = parse_int(request_.get(key_ + ".fixed")).value_or(0);
    std::vector<LibraryChoice> tried;
    for (int i = 1; i <= count_; ++i) {
      if (field(i, "library").empty() || is_spare(i)) continue;
      tried.push_back(judge(i));
      if (fixed == 0 ? fits(tried.back()) : i == fixed) return with_notes(tried, tried.size() - 1);
    }
    // A mismatch that is only a warning is better than nothing.
    for (size_t i = 0; i < tried.size(); ++i) {
      if (!tried[i].verdict.has_error()) return with_better_fix(with_notes(tried, i));
    }
    if (tried.empty()) return with_better_fix(not_found());
    return with_better_fix({std::nullopt, 0, tried.front().verdict});
  }

 private:
  [[nodiscard]] std::string field(int candidate, const char* name) const {
    return request_.get(key_ + "." + std::to_string(candidate) + "." + name);
  }

  /// Outside a named root: only good for a suggestion.
  [[nodiscard]] bool is_spare(int candidate) const { return field(candidate, "spare") == "1"; }

  LibraryChoice judge(int candidate) {
    const std::string dll = field(candidate, "dll");
    Library library =
        observe_library(names_.component, dll.empty() ? field(candidate, "library") : dll,
                        platform_of(request_).cpu);
    library.include_dir = field(candidate, "include");
    library.header_version = parse_version(field(candidate, "version"));
    library.origin = field(candidate, "origin");

    Verdict verdict;
    check_requirement(request_.get(key_ + ".require"), names_.require_option, names_.title,
                      library.header_version, verdict);
    for (Finding& finding : verdict.findings) finding.with("library", location_of(library));
    apply_waivers(policy_.waivers, verdict);
    if (!verdict.has_error()) {
      check_library(library, {toolkit_.version().release(), "the toolkit is " + toolkit_.label()},
                    verdict);
      apply_waivers(policy_.waivers, verdict);
    }
    if (!verdict.has_error()) check_linkable(library, verdict);
    apply_configure_policy(policy_, verdict);
    return {library, candidate, verdict};
  }

  void check_linkable(const Library& library, Verdict& verdict) {
    const Strings command = project_link_command(request_);
    if (command.empty() || library.needed_versions.empty()) return;
    if (!provided_)
      provided_ = runtime_symbol_versions(command, !request_.get("cxx.compiler").empty());
    const Strings missing = missing_symbol_versions(library.needed_versions, *provided_);
    const std::string scratch = request_.get("scratch");
    if (missing.empty() || try_link(command, library.file.path, scratch)) return;

    std::string fitting;
    const std::string own_programs = parent_path(parent_path(library.file.path)) + "/bin";
    for (const HostCompiler& other : request_.flag("cross")
                                         ? std::vector<HostCompiler>()
                                         : other_host_compilers({own_programs})) {
      if (fitting.empty() && try_link({other.path}, library.file.path, scratch))
        fitting = other.path;
    }
    report_not_linkable(library, missing, command[0], fitting, verdict);
  }

  /// The choice, with a note for each copy that was passed over on the way to it.
  static LibraryChoice with_notes(const std::vector<LibraryChoice>& tried, size_t chosen) {
    LibraryChoice choice = tried[chosen];
    for (size_t i = 0; i < chosen; ++i) {
      for (Finding finding : tried[i].verdict.findings) {
        if (!is_misfit(finding)) continue;
        finding.severity = Severity::Note;
        finding.message = "a copy was passed over: " + finding.message;
        finding.fix = "none is needed; another copy is used";
        choice.verdict.findings.push_back(finding);
      }
    }
    return choice;
  }

  LibraryChoice with_better_fix(LibraryChoice choice) {
    for (int i = 1; i <= count_; ++i) {
      if (!is_spare(i) || field(i, "library").empty()) continue;
      const LibraryChoice spare = judge(i);
      if (!spare.library || !fits(spare)) continue;
      for (Finding& finding : choice.verdict.findings) {
        // A command that mends the named copy is nearer to what the user asked for.
        if (!is_misfit(finding) || starts_with(finding.fix, "ln ") ||
            finding.id == "library-not-linkable")
          continue;
        const std::string what =
            finding.id == "cuda-version-mismatch"
                ? "CUDA " + compatibility_level(toolkit_.version()).str() + " build"
                : spare.library->label();
        finding.fix = (finding.id == "library-not-found" ? "correct it, or use the " : "use the ") +
                      what + " that is already here: -D" + key_ +
                      "_ROOT=" + shell_quote(field(i, "root"));
      }
      break;
    }
    return choice;
  }

  [[nodiscard]] LibraryChoice not_found() const {
    const std::string named = request_.get(key_ + ".named");
    LibraryChoice choice;
    Finding& finding = choice.verdict.error(
        "library-not-found",
        names_.title + (" was not found" + (named.empty() ? "" : " where " + named + " points")),
        "install " + std::string(names_.title) + " for " + toolkit_.label() +
            ", and name the folder that holds its include and lib folders with -D" + key_ +
            "_ROOT=<folder>");
    for (int i = 1; i <= count_; ++i) {
      if (!is_spare(i)) finding.with("rejected", field(i, "problem"));
    }
    if (named.empty()) finding.with("tried", join(request_.list(key_ + ".tried"), ", "));
    return choice;
  }

  const Record& request_;
  const ComponentNames& names_;
  std::string key_;
  const Toolkit& toolkit_;
  const ConfigurePolicy& policy_;
  int count_;
  std::optional<Strings> provided_;
};

}  // namespace

LibraryChoice choose_library(const Record& request, Component component, const Toolkit& toolkit,
                             const ConfigurePolicy& policy) {
  return LibrarySearch(request, component, toolkit, policy).choose();
}

}  // namespace gpustack
