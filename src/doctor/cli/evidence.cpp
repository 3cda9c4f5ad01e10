#include "doctor/cli/evidence.h"

#include <algorithm>

#include "base/paths.h"
#include "doctor/explain/bearing_rules.h"
#include "doctor/machine/inventory.h"
#include "doctor/python/environment.h"
#include "doctor/python/interpreter.h"
#include "doctor/python/package_rules.h"
#include "doctor/python/project_rules.h"
#include "doctor/python/remedies.h"
#include "model/toolkit_library_table.h"
#include "observe/loading.h"
#include "observe/python.h"
#include "program/workload_rules.h"
#include "rules/nvcc_flags.h"

namespace gpustack {
namespace {

/// Those of the programs and of the environments.
std::vector<const Workload*> workloads_of(const Examination& examination) {
  std::vector<const Workload*> all;
  for (const Workload& program : examination.programs) all.push_back(&program);
  for (const Environment& environment : examination.environments)
    append(all, environment.all_workloads());
  return all;
}

/// As a traceback names the package.
Strings folders_of(const Workload& workload, const Environment& environment) {
  const Package* package = find_package(environment.packages, workload.package);
  Strings folders = package == nullptr ? Strings() : package->top_level;
  if (workload.framework != nullptr) add_unique(folders, workload.framework->name);
  return folders;
}

void note_packages(const Environment& environment, Evidence& evidence) {
  for (const Package& package : environment.packages) {
    const Workload* workload = environment.workload_of(&package);
    if (package.is_nvidias() || (workload == nullptr && !package.is_gpu_build())) continue;
    evidence.packages.push_back(workload == nullptr
                                    ? ExaminedPackage{{package.label()}, package.top_level}
                                    : ExaminedPackage{{package.label(), workload->title},
                                                      folders_of(*workload, environment)});
  }
}

/// The releases that a build here would take.
void note_releases(const Examination& examination, Evidence& evidence) {
  const auto note = [&](const std::string& key, const Version& version) {
    if (version.known() && !(key == "CUDA" && evidence.text_facts.names_a_toolkit))
      evidence.releases.emplace(key, KnownRelease{version});
  };
  if (examination.inventory) {
    if (examination.inventory->has_chosen_toolkit)
      note("CUDA", examination.inventory->toolkits[0].version());
    for (const Copy& copy : examination.inventory->copies) {
      if (!copy.chosen_by.empty()) note(copy.use.meant.kind->key, copy.use.meant.version());
    }
  }
  for (const Environment& environment : examination.environments) {
    for (const CondaPackage& package : environment.conda_packages) {
      if (starts_with(package.name, "cuda-nvcc")) note("CUDA", leading_version(package.version));
    }
    if (environment.toolkit) note("CUDA", environment.toolkit->compiler_version);
    // A build rarely takes its cuDNN from a wheel, but Python does take its TensorRT from one.
    for (const Wheel& wheel : environment.wheels) {
      if (wheel.library && wheel.kind != &cudnn_kind())
        note(wheel.kind->key, wheel.library->version());
    }
  }
}

/// What failed, if it was thought to get that library; else null.
const Workload* loader_of(const std::string& name, const FoundMessage& message,
                          const Traceback& traceback, const Examination& examination) {
  // The frames say nothing of a message that stands above them.
  const bool is_raised = traceback.has_frames && message.last_line_start >= traceback.chain_start;
  const auto loads = [&](const Workload& workload) {
    return any_of(workload.files,
                  [&](const LoadedFile& file) { return file.name == name && !file.path.empty(); });
  };
  const Workload* found = first_of(examination.programs, loads);
  for (const Environment& environment : examination.environments) {
    if (found != nullptr) break;
    found = first_of(environment.workloads, [&](const Workload& workload) {
      return loads(workload) &&
             (!is_raised || has(folders_of(workload, environment), traceback.raised_in));
    });
  }
  return found;
}

/// The libraries to seek, now that the loader has missed `name`. A package's code is only taken to
/// find NVIDIA's wheels: if it missed one of those, it misses them all.
Strings missed_with(const std::string& name, const Workload* workload) {
  if (workload == nullptr) return {name};
  Strings assumed;
  for (const LoadedFile& file : workload->files) {
    if (file.rule == SearchRule::ExtraFolder && !file.is_optional) assumed.push_back(file.name);
  }
  if (!has(assumed, name)) return {};
  std::stable_partition(assumed.begin(), assumed.end(),
                        [&](const std::string& each) { return each == name; });
  return assumed;
}

/// cuDNN tries a part under its whole version first, and is content with the major.
std::string name_that_suffices(const std::string& name) {
  const size_t suffix = name.find(".so.");
  if (kind_of_part(name) == nullptr || suffix == std::string::npos) return name;
  return name.substr(0, name.find('.', suffix + 4));
}

/// Those of NVIDIA's that the text misses, and that no finding is about.
Strings libraries_to_seek(const System& system, const ScannedText& scanned,
                          const Examination& examination) {
  Strings names;
  for (const FoundMessage& message : scanned.messages) {
    const auto named = message.values.find("library");
    if (named == message.values.end() || message.meaning->role != Role::Cause) continue;
    const std::string name = name_that_suffices(named->second);
    const bool is_judged = any_of(examination.report.verdict.findings, [&](const Finding& each) {
      return is_about_library(each, name);
    });
    if (is_nvidia_library(name) && is_dll(name) == system.is_windows() && !is_judged &&
        !contains(name, "*"))
      append(names, missed_with(name, loader_of(name, message, scanned.traceback, examination)));
  }
  return names;
}

}  // namespace

void observe_build_tree(const System& system, const std::string& path, Evidence& evidence) {
  // What was really compiled is in the generator's files, however the list was set.
  std::string flags = system.read_text(path + "/build.ninja");
  for (const std::string& target : system.entries_starting(path + "/CMakeFiles", "")) {
    flags += system.read_text(target + "/flags.make");
    const std::string version = line_after(system.read_text(target + "/CMakeCUDACompiler.cmake"),
                                           "set(CMAKE_CUDA_COMPILER_VERSION \"");
    if (leading_version(version).known())
      evidence.releases.emplace("CUDA", KnownRelease{leading_version(version)});
  }
  for (const std::string& entry : architectures_in_flags(flags).entries) {
    const int sm = leading_version(line_after(entry, "_")).major;
    if (sm != 0) evidence.architectures.push_back(sm);
  }
}

std::string environment_named_by(const System& system, const Traceback& traceback) {
  for (auto each = traceback.packages.rbegin(); each != traceback.packages.rend(); ++each) {
    const std::string path = starts_with(*each, "~/") ? system.env_path("HOME") + each->substr(1)
                             : is_absolute(*each)     ? *each
                                                      : system.current_folder() + "/" + *each;
    if (system.kind(path) == os::FileKind::Absent) continue;
    const std::string site = site_packages_around(normalize_path(path));
    const std::string prefix = observe_installer(system, site).prefix;
    return is_isolated_python(system, prefix) ? prefix : site;
  }
  return {};
}

void note_examination(const Examination& examination, Evidence& evidence) {
  evidence.found = examination.report.verdict;
  evidence.has_subject = !examination.programs.empty() || !examination.audits.empty() ||
                         any_of(examination.environments, [](const Environment& each) {
                           return each.is_named || each.has_gpu_side();
                         });
  for (const Environment& environment : examination.environments)
    note_packages(environment, evidence);
  if (evidence.origin == Origin::Unknown) return;
  for (const Workload* workload : workloads_of(examination))
    evidence.cuda = std::max(evidence.cuda, workload->cuda);
  note_releases(examination, evidence);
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
  for (const std::string& name : libraries_to_seek(system, scanned, examination))
    loader.open(name, 0);
  Workload asker;
  asker.title = kUnknownProgram;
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
  const bool has_environment = !environment.path.empty() && environment.is_named;
  // That a library is nowhere here says little of a text from elsewhere, and the guess says more.
  if (examination.programs.empty() && !has_environment)
    erase_if(asker.unmet, [](const UnmetNeed& need) { return need.lack() == Lack::Absent; });
  // A name such as libnccl.so.2 does not tell its CUDA, and a wheel for another could do harm.
  for (const Workload& workload : environment.workloads) {
    if (!asker.cuda.known() && workload.framework != nullptr) asker.cuda = workload.cuda;
  }
  const Machine& machine = examination.report.machine;
  Verdict own;
  if (has_environment && asker.cuda.known()) {
    check_loading(asker, {}, machine, Remedies(environment, machine), own);
  } else {
    check_loading(asker, {}, machine, PackageFixes(), own);
  }
  check_package_steps(environment, own);
  for (Finding& finding : own.findings) {
    finding.fix = lasting(finding.fix, environment);
    // That CUDA only chooses the fix. Nothing shows what the program was built for.
    finding.message =
        replace_all(finding.message, ", built for CUDA " + asker.cuda.str() + ",", "");
  }
  verdict.merge(own);
}

void examine_blamed_files(const System& system, const ScannedText& scanned,
                          Examination& examination) {
  Verdict& verdict = examination.report.verdict;
  for (const FoundMessage& message : scanned.messages) {
    const auto explains = [&](const Finding& finding) {
      return bearing_of(finding, message, scanned, {}) >= Bearing::Same;
    };
    if (!contains(message.file, "/") || any_of(verdict.findings, explains)) continue;
    for (const Environment& environment : examination.environments) {
      const std::string path =
          system.first_file(mapped(environment.python.folders, [&](const std::string& site) {
            return site + "/" + message.file;
          }));
      if (path.empty()) continue;
      const SearchPlaces places = observe_search_places(system, {}, {});
      Verdict own;
      check_environment(observe_environment(system, site_packages_around(path), places, path),
                        examination.report.machine, own);
      verdict.merge({filtered(own.findings, explains), {}, {}});
    }
  }
}

}  // namespace gpustack
