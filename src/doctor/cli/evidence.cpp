#include "doctor/cli/evidence.h"

#include "base/paths.h"
#include "doctor/machine/inventory.h"
#include "doctor/python/environment.h"
#include "doctor/python/remedies.h"
#include "model/toolkit_library_table.h"
#include "observe/loading.h"
#include "program/workload_rules.h"
#include "rules/nvcc_flags.h"

namespace gpustack {

void observe_build_tree(const System& system, const std::string& path, Evidence& evidence) {
  // What was really compiled is in the generator's files, however the list was set.
  std::string flags = system.read_text(path + "/build.ninja");
  for (const std::string& target : system.entries_starting(path + "/CMakeFiles", "")) {
    flags += system.read_text(target + "/flags.make");
    const std::string version = line_after(system.read_text(target + "/CMakeCUDACompiler.cmake"),
                                           "set(CMAKE_CUDA_COMPILER_VERSION \"");
    if (leading_version(version).known()) evidence.releases["CUDA"] = leading_version(version);
  }
  for (const std::string& entry : architectures_in_flags(flags).entries) {
    const int sm = leading_version(line_after(entry, "_")).major;
    if (sm != 0) evidence.architectures.push_back(sm);
  }
}

void note_releases(const Examination& examination, Evidence& evidence) {
  if (!examination.inventory) return;
  if (examination.inventory->has_chosen_toolkit)
    evidence.releases.emplace("CUDA", examination.inventory->toolkits[0].version());
  for (const Copy& copy : examination.inventory->copies) {
    if (!copy.chosen_by.empty())
      evidence.releases.emplace(copy.use.meant.kind->key, copy.use.meant.version());
  }
}

void seek_named_libraries(const System& system, const ScannedText& scanned,
                          Examination& examination) {
  SearchPlaces places = observe_search_places(system, {}, observe_search_path_mistakes(system));
  const Environment none;
  const Environment& environment =
      examination.environments.empty() ? none : examination.environments[0];
  if (!environment.path.empty())
    append(places.library_folders, environment_library_folders(system, environment.path));
  Verdict& verdict = examination.report.verdict;
  Loader loader(system, places.loader, "", stand_alone_program(system.cpu(), system.is_windows()));
  for (const FoundMessage& message : scanned.messages) {
    const auto named = message.values.find("library");
    if (named == message.values.end() || message.meaning->role != Role::Cause) continue;
    const std::string& name = named->second;
    const bool is_judged = any_of(verdict.findings, [&](const Finding& finding) {
      return finding.severity != Severity::Note && contains(finding.message, name);
    });
    if (is_nvidia_library(name) && is_dll(name) == system.is_windows() && !is_judged &&
        !contains(name, "*"))
      loader.open(name, 0);
  }
  Workload asker;
  asker.title = "the program";
  asker.windows = system.is_windows();
  asker.unmet = unmet_needs(loader, 0, places.library_folders);
  for (UnmetNeed& need : asker.unmet) {
    asker.cuda = std::max(asker.cuda, cuda_of_library_name(need.name));
    // A name with no number needs a link, if only the numbered file is there.
    for (const std::string& folder :
         ends_with(need.name, ".so") ? places.library_folders : Strings()) {
      if (!need.found_at.empty()) break;
      need.found_at = system.first_file(system.entries_starting(folder, need.name + "."));
      need.real_name = file_name(need.found_at);
    }
  }
  // That a library is nowhere here says little of a text from elsewhere, and the guess says more.
  if (examination.programs.empty() && (environment.path.empty() || !environment.is_named))
    erase_if(asker.unmet, [](const UnmetNeed& need) { return need.lack() == Lack::Absent; });
  check_loading(asker, {}, examination.report.machine,
                Remedies(environment, examination.report.machine), verdict);
}

}  // namespace gpustack
