#include "probe/answer.h"

#include "report/report_text.h"
#include "rules/architecture_fit.h"
#include "rules/flag_rules.h"
#include "system/os.h"

namespace gpustack {
namespace {

/// CMake rewraps every line of a message that does not start with a blank.
std::string indented(const std::string& text) { return " " + replace_all(text, "\n", "\n "); }

void set_architectures(const ArchitectureChoice& choice, const Toolkit& toolkit, Answer& answer) {
  int plain = 0;
  for (const int sm : toolkit.targets) {
    if (plain < kOldestSupportedSm || (!choice.list.empty() && sm == choice.list[0].sm)) plain = sm;
  }
  Strings capabilities;
  for (const Architecture& entry : choice.list) add_unique(capabilities, std::to_string(entry.sm));
  answer.set_list("capabilities", capabilities)
      .set_list("gencode_flags", gencode_flags(choice.list))
      .set_list("torch_list", torch_spelling(choice.list))
      .set("architectures", choice.str())
      .set("architectures_why", choice.why)
      .set_flag("architectures_are_local", choice.is_local)
      .set("min_capability", std::to_string(choice.list.empty() ? 0 : choice.list[0].sm))
      .set("first_architecture", std::to_string(plain));
}

/// The fields of the record <answer>_<library>.
void set_pick(const Pick& pick, const Library* library, Answer& answer) {
  const std::string of = pick.kind->key + "_";
  answer.set(of + "HEADERS_number", std::to_string(pick.headers))
      .set_flag(of + "stays", pick.stays);
  if (library == nullptr) return;
  constexpr const char* kLinks[] = {"", "also", "only"};  // By Reach.
  answer.set(of + "number", std::to_string(pick.candidate))
      .set(of + "version", library->header_version.str())
      .set(of + "links", kLinks[static_cast<size_t>(pick.run_time.reach)])
      .set(of + "soname", library->file.name)
      .set_list(of + "to_name", pick.run_time.to_name)
      .set_files(of + "runtime", pick.run_time.files);
}

}  // namespace

Answer& Answer::set(const std::string& field, const std::string& value) {
  code += "_gpustack_set(${answer} " + field + " " + cmake_quote(value) + ")\n";
  return *this;
}

Answer& Answer::set_texts(const std::string& field, const Strings& texts) {
  Strings fields;
  for (const std::string& text : texts) {
    fields.push_back(field + "_" + std::to_string(fields.size()));
    set(fields.back(), text);
  }
  return set_list(field, fields);
}

Answer& Answer::set_files(const std::string& field, const std::vector<RuntimeFile>& files) {
  Strings names;
  Strings paths;
  for (const RuntimeFile& file : files) {
    names.push_back(file.name);
    paths.push_back(file.path);
  }
  return set_list(field + "_names", names).set_list(field + "_paths", paths);
}

Answer& Answer::set_findings(const Verdict& verdict) {
  Strings errors;
  Strings warnings;
  Strings notes;
  for (const Finding& finding : verdict.findings) {
    const std::string text = finding_text(finding, false);
    if (finding.severity == Severity::Error) errors.push_back(indented(text));
    if (finding.severity == Severity::Warning) warnings.push_back(indented(text));
    // The summary already says that there is no GPU or no nvcc.
    const bool in_summary =
        finding.subject == Subject::NoLocalGpu || finding.id == Id::CompilerNotFound;
    const bool is_targets_waiver = finding.waived && finding.targets != 0;
    if (finding.severity == Severity::Note && !in_summary && !is_targets_waiver)
      notes.push_back(replace_all(text, "\n", "\n   "));
  }
  return set("errors", join(errors, "\n"))
      .set_texts("warnings", warnings)
      .set_texts("notes", notes);
}

std::string with_listable_paths(const System& system, std::string code, const std::string& places) {
  for (const std::string& name : system.list(places)) {
    const std::string real = cmake_quote(os::resolve(places + "/" += name) + "/");
    const std::string link = cmake_quote(places + "/" += name + "/");
    if (split(real, "[").size() == split(real, "]").size()) continue;
    for (const char* before : {"\"", ";"}) {
      const std::string from = before + real.substr(1, real.size() - 2);
      const std::string to = before + link.substr(1, link.size() - 2);
      // The link itself may lie in that directory.
      code = replace_all(replace_all(code, to, from), from, to);
    }
  }
  return code;
}

Answer bundle_answer(const Bundle& bundle) {
  return Answer()
      .set_files("bundle", bundle.files)
      .set_list("to_name", bundle.to_name)
      .set_list("to_name_with_wheels", bundle.to_name_with_wheels)
      .set_list("wheel_directories", bundle.wheel_folders)
      .set_list("wheel_requirements", bundle.wheel_requirements)
      .set_list("wheel_exclusions", bundle.wheel_exclusions);
}

Answer survey_answer(const Survey& survey) {
  const Report& report = survey.report;
  Answer answer;
  answer.set_findings(report.verdict)
      .set_texts("summary", summary_lines(report))
      .set_flag("lacks_only_cuda", survey.lacks_only_cuda)
      .set_flag("can_enable_cuda", survey.can_enable_cuda)
      .set_flag("toolkit_stays", survey.toolkit_stays)
      .set("trace", join(survey.trace, "\n"));
  if (!report.toolkit) return answer;
  const Toolkit& toolkit = *report.toolkit;
  const bool names_host = survey.host_compiler_is_ours && report.host_compiler;
  answer.set("root", toolkit.root)
      .set("version", toolkit.version().str())
      .set("origin", toolkit.origin)
      .set("compiler", toolkit.compiler)
      .set_flag("compiler_is_clang", toolkit.compiler_is_clang)
      .set("host_compiler", names_host ? report.host_compiler->path : "")
      .set("host_path", report.host_compiler ? report.host_compiler->path : "")
      .set_flag("needs_cxx14", report.host_compiler && breaks_old_standards(*report.host_compiler))
      .set_flag("host_has_older_runtime", survey.host_has_older_runtime)
      .set_list("toolkit_users", survey.toolkit_users)
      .set_files("stub", survey.stubs)
      .set_list("include_dirs", toolkit.include_dirs)
      .set("library_dir", toolkit.library_dir)
      .set_flag("nvcc_misses_libraries", toolkit.nvcc_misses_libraries)
      .set("shared_runtime", toolkit.shared_runtime)
      .set("static_runtime", toolkit.static_runtime)
      .set("runtime_name", toolkit.runtime_name)
      .set("runtime_file", toolkit.runtime_file)
      .set("asked", survey.basis.asked)
      .set_list("gpus", survey.basis.gpus)
      .set("cudaarchs", survey.basis.cudaarchs)
      .set("conda", survey.basis.conda);
  set_architectures(report.architectures, toolkit, answer);
  Strings picks;
  for (const Pick& pick : survey.picks) {
    picks.push_back(pick.kind->key);
    set_pick(pick, report.library_of(*pick.kind), answer);
  }
  return answer.set_list("picks", picks);
}

}  // namespace gpustack
