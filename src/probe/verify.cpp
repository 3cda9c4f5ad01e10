#include "probe/verify.h"

#include <cstdio>
#include <map>
#include <set>

#include "base/paths.h"
#include "model/toolkit_library_table.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "probe/check_data.h"
#include "probe/promise.h"
#include "program/built_rules.h"
#include "program/workload.h"
#include "program/workload_rules.h"
#include "report/policy.h"
#include "report/report_json.h"
#include "report/report_text.h"
#include "rules/option_rules.h"

namespace gpustack {
namespace {

struct BuiltTarget {
  std::string path;
  Record settings;
};

/// Each line of `files` is a target's name and its path. `request` has the settings of those few
/// that have any.
std::vector<BuiltTarget> read_built_targets(const std::string& files, const Record& request) {
  std::map<std::string, Record> settings;
  for (const std::string& lines : request.all("target"))
    settings[Record(lines).get("name")] = Record(lines);
  return mapped(split_list(files, "\n"), [&](const std::string& line) {
    return BuiltTarget{line_after(line, " "), settings[line.substr(0, line.find(' '))]};
  });
}

class Verifier {
 public:
  Verifier(const System& system, const Record& request, std::vector<BuiltTarget> targets)
      : system_(system),
        promise_(read_promise(request)),
        targets_(std::move(targets)),
        shell_(loader_settings(system)),
        check_tables_(system.read_text(request.get("check_tables"))),
        said_(request.all("said")),
        is_only_read_(request.flag("is_only_read")) {
    shell_.preload.clear();  // That is for the build's own tools, as with fakeroot.
    unaided_ = shell_;
    unaided_.library_path.clear();
    Verdict reported_by_the_survey;
    policy_.for_build = true;
    policy_.waivers = parse_waivers(request.get("allow"), "", reported_by_the_survey);
    policy_.native = request.flag("is_native");
    policy_.strict = request.flag("is_strict");
    for (const BuiltTarget& target : targets_) {
      by_path_[system.real_path(target.path)] = &target;
      if (!target.settings.flag("is_excluded")) enqueue(target);
    }
  }

  Verdict run() {
    // Judging a file may add a library that was built only for its sake.
    for (size_t done = 0; done < queue_.size();) judge(*queue_[done++]);
    for (const auto& [key, repeated] : repeats_) {
      const Strings& others = repeated.second;
      if (others.empty()) continue;
      verdict_.findings[repeated.first].with(
          "also in",
          others[0] +
              (others.size() == 1 ? "" : " and " + std::to_string(others.size() - 1) + " more"));
    }
    apply_policy(policy_, verdict_);
    return verdict_;
  }

 private:
  void enqueue(const BuiltTarget& target) {
    if (queued_.insert(&target).second) queue_.push_back(&target);
  }

  /// Where no loader can be followed, the names that the file asks for still tell their CUDA.
  static void read_needs(const Binary& binary, Workload& workload) {
    for (const std::string& name : binary.needed) {
      LoadedFile& file = workload.files.emplace_back();
      file.name = name;
      file.needed_by = workload.title;
      file.cuda = cuda_of_library_name(name);
      workload.uses_gpu = workload.uses_gpu || is_nvidia_library(name);
    }
  }

  /// What many files load alike is examined with the first of them.
  void load(const LoaderSettings& settings, const std::string& allow, BuiltFile& file) {
    Workload& workload = file.workload;
    const Binary& binary = system_.binary(workload.path);
    Loader loader(system_, settings, workload.path, binary);
    const Host host = file.is_program         ? Host::Program
                      : file.is_python_module ? Host::Python
                                              : Host::Unknown;
    std::string key = allow + (&settings == &shell_ ? "+" : "-") + (file.is_program ? "+" : "-") +
                      join(binary.needed, ":") + join(binary.rpath, ":");
    for (size_t i = 1; i < loader.objects().size(); ++i) key += ":" + loader.objects()[i].path;
    const auto [known, is_first] = loaded_.try_emplace(key);
    if (is_first) {
      observe_loaded(loader, {0, host}, {settings, {}}, workload);
      known->second = workload;
    } else {
      workload.files = known->second.files;
      workload.libraries = known->second.libraries;
      for (LoadedFile& each : workload.files) {
        if (has(binary.needed, each.name)) each.needed_by = workload.title;
        workload.uses_gpu = workload.uses_gpu || is_nvidia_library(each.name);
      }
      workload.symbols = missing_symbols(loader, 0, host, {}, 1);
    }
    for (LoadedFile& each : workload.files) {
      const auto own = by_path_.find(system_.real_path(each.path));
      if (own == by_path_.end()) continue;
      enqueue(*own->second);
      if (!own->second->settings.flag("is_optional")) file.libraries_code.push_back(each.images);
      each.images.clear();
    }
    file.has_static_runtime =
        shared_runtime_of(workload) != nullptr &&
        find_text(system_.bytes(workload.path), binary.constants(),
                  "CUDA driver version is insufficient for CUDA runtime version");
  }

  void judge(const BuiltTarget& target) {
    const Binary& binary = system_.binary(target.path);
    BuiltFile file;
    file.workload = begin_workload(system_, target.path, binary);
    const std::string title = file.workload.title;
    if (file.workload.damage.any())
      return verdict_.leave_unexamined(title + ": it " + describe(file.workload.damage));
    file.is_program = binary.is_program;
    file.is_python_module = !binary.is_program && system_.exports(target.path).are_known() &&
                            system_.exports(target.path).has("PyInit_" + split(title, ".")[0], "");
    const std::string table = target.settings.get("check");
    if (!table.empty())
      file.checked_gpus = accepted_gpus(check_tables_, table, promise_.architectures);

    const std::string allow = target.settings.get("allow");
    Verdict own;
    if (is_only_read_ || target.settings.flag("has_no_run_path")) {
      read_needs(binary, file.workload);
      check_built_loading(file, promise_, own);
      if (file.workload.uses_gpu)
        add_unique(own.not_checked,
                   is_only_read_ ? "what the built files load: they are only read"
                                 : "what a file loads that has no run path for the build tree");
    } else {
      BuiltFile here = file;
      load(unaided_, allow, file);
      check_built_loading(file, promise_, own);
      if (!shell_.library_path.empty()) {
        Verdict in_this_shell;
        load(shell_, allow, here);
        check_built_loading(here, promise_, in_this_shell);
        own = with_library_path(own, in_this_shell);
      }
    }
    Promise for_this_file = promise_;
    append(for_this_file.picked_code, target.settings.all("picked"));
    check_built_code(file, for_this_file, own);
    add(own, title, allow);
  }

  /// A finding that differs from an earlier one only in its file is not repeated.
  void add(Verdict own, const std::string& title, const std::string& allow) {
    Verdict reported_by_the_survey;
    for (Finding& finding : own.findings) {
      if (has(said_, finding.message)) continue;
      std::string key = allow + " " + finding.message;
      if (const size_t at = key.find(" " + title + " "); at != std::string::npos)
        key.erase(at, title.size() + 1);
      const auto [known, is_first] = repeats_.try_emplace(key, verdict_.findings.size(), Strings());
      if (!is_first) {
        known->second.second.push_back(title);
        continue;
      }
      policy_.target_waivers.push_back(parse_waivers(allow, "", reported_by_the_survey));
      verdict_.add(finding).targets = policy_.target_waivers.size();
    }
    own.findings.clear();
    verdict_.merge(own);
  }

  const System& system_;
  Promise promise_;
  std::vector<BuiltTarget> targets_;
  LoaderSettings shell_;
  LoaderSettings unaided_;
  std::string check_tables_;
  Strings said_;
  bool is_only_read_;
  Policy policy_;
  Verdict verdict_;
  std::map<std::string, const BuiltTarget*> by_path_;
  std::vector<const BuiltTarget*> queue_;
  std::set<const BuiltTarget*> queued_;
  std::map<std::string, Workload> loaded_;
  /// A finding's place in the verdict, and the other files that have it.
  std::map<std::string, std::pair<size_t, Strings>> repeats_;
};

}  // namespace

int run_verify(const System& system, const std::string& request, const std::string& suffix) {
  const Record asked(system.read_unwatched(request));
  const std::string stamp = request + suffix + ".passed";
  const std::string kept = request + ".json";
  // Without a stamp, the next build comes here again.
  std::remove(stamp.c_str());
  std::remove(kept.c_str());
  Verdict verdict =
      Verifier(system, asked,
               read_built_targets(system.read_unwatched(request + suffix + ".files"), asked))
          .run();
  const std::string report = extended_report(Record(asked.get("report")), verdict) + "\n";
  erase_if(verdict.findings, [](const Finding& each) { return each.severity == Severity::Note; });
  std::fputs(findings_text(verdict, {}).c_str(), stderr);
  const bool is_written = write_text(asked.get("report_file"), report);
  if (verdict.has_error()) return 1;
  if (is_written && write_text(kept, report) && write_text(stamp, "passed\n")) return 0;
  std::fprintf(stderr, "GpuStack cannot write to %s\n", parent_path(request).c_str());
  return 1;
}

}  // namespace gpustack
