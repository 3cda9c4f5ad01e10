#include "rules/loading_rules.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "rules/fixes.h"
#include "rules/library_rules.h"

namespace gpustack {
namespace {

/// Why `loaded` cannot stand in for `meant`; empty if it can.
std::string incompatibility(const Library& meant, const Library& loaded) {
  Verdict own;
  check_library(loaded, {}, own);
  if (const Finding* error = first_with(own.findings, &Finding::severity, Severity::Error))
    return error->message;
  const Version built_against =
      meant.header_version.known() ? meant.header_version : meant.version();
  const bool keeps_front = loaded.file.real_path == meant.file.real_path;
  if (keeps_front && compare_known(loaded.version(), meant.version()) != 0) {
    return "so mix parts of " + loaded.version().str() + " with a front library of " +
           meant.version().str();
  }
  if (compare_known(loaded.version().release(), built_against.release()) < 0) {
    return "it is " + loaded.version().str() + ", older than " + built_against.str();
  }
  if (compare_known(compatibility_level(loaded.cuda()), compatibility_level(meant.cuda())) != 0) {
    return "it was built for CUDA " + compatibility_level(loaded.cuda()).str();
  }
  return {};
}

std::string route_of(const LibraryFile& file) {
  return describe(file.rule) + (file.entry.empty() ? "" : " entry " + file.entry);
}

/// A release that asks for a part which it does not have takes that of any other release.
void report_foreign_part(const Library& meant, const LibraryFile& taken, Verdict& verdict) {
  const Fix upgrade =
      upgrade_advice(meant, meant.kind->first_with_part(taken.name, meant.version().major));
  const bool is_from_path = taken.rule == SearchRule::LibraryPath;
  Finding& finding =
      verdict
          .add(Id::LibraryPartsMixed,
               meant.label() + " opens " + taken.name +
                   ", which that release does not have, so the loader will take another release's",
               is_from_path ? drop_entry("LD_LIBRARY_PATH", taken.entry) : upgrade)
          .with("library", meant.file.path)
          .with("loaded", taken.path)
          .with("through", route_of(taken))
          .with("note", is_in_wheel(meant.file.path)
                            ? "a later release also serves a package that pins this one"
                            : "")
          .about(Subject::Loading)
          .caused_by("the wrong " + taken.real_path);
  finding.mends_in_place = true;
  if (is_from_path) finding.other_fixes = {upgrade};
}

/// Brings the copies that are out of the loader's reach within it.
Fix reach_advice(const std::vector<UnmetNeed>& needs, const InstallAdvice& advice) {
  std::vector<Fix> steps;
  Strings folders;
  Strings dll_folders;
  for (const UnmetNeed& need : needs) {
    const std::string folder = parent_path(need.found_at);
    if (!need.real_name.empty())
      steps.push_back(make_link(folder + "/" + need.name, need.real_name));
    if (need.cache_is_stale && need.purpose == Purpose::Always) {
      steps.push_back(run_command({"sudo", "ldconfig"}));
    } else {
      add_unique(need.ignores_path ? dll_folders : folders, folder);
    }
  }
  steps.push_back(add_dll_folders(dll_folders, advice.site));
  steps.push_back(add_folders(folders, advice.windows));
  return in_turn(steps);
}

/// Their directory may hold other files, which would hide the right ones.
Fix preload_advice(const std::vector<UnmetNeed>& needs) {
  Strings files;
  for (const UnmetNeed& need : needs) add_unique(files, need.found_at);
  return preload(files);
}

std::string purpose_text(const UnmetNeed& need) {
  if (need.purpose == Purpose::Resource) return kind_of_resource(need.name)->resource_purpose;
  return need.purpose == Purpose::FirstCall ? "once it calls it"
         : need.purpose == Purpose::Nvrtc   ? "to compile with NVRTC"
                                            : "for some operations";
}

/// For the files that people look for in the wrong package.
std::string source_of(const std::string& name) {
  if (lower(name) == "zlibwapi.dll")
    return "zlib's own Windows build, which is no part of cuDNN or CUDA";
  if (name == "libz.so.1")
    return "the system's zlib (zlib1g or zlib), which is no part of cuDNN or CUDA";
  if (name == "libgomp.so.1") return "the system's OpenMP runtime (libgomp1 or libgomp)";
  if (contains(name, "nvrtc-builtins"))
    return "NVRTC's own package; NVRTC opens it by name, and has no run path to it";
  if (is_visual_cpp_runtime(name)) return "Microsoft's Visual C++ Redistributable";
  if (const LibraryKind* kind = kind_of_resource(name))
    return kind->title + "'s own package, beside lib" + kind->stem + "; ldconfig does not list it";
  return {};
}

std::string unsearched(const std::string& folder) { return "the loader does not search " + folder; }

void add_whereabouts(const UnmetNeed& need, Finding& finding) {
  const char* cause =
      !need.real_name.empty() ? "  (it has no link under the name that is asked for)"
      : need.cache_is_stale   ? "  (ldconfig has not been run since it was installed)"
      : need.ignores_path     ? "  (Python does not search this directory, even if it is on PATH)"
                              : "  (the loader does not search this directory)";
  if (!need.found_at.empty()) finding.with("found", need.found_at + cause);
  finding.with("comes from", source_of(need.name));
  if (!need.other_major.empty())
    finding.with("no use", need.other_major + "  (another major release: never link to it)");
}

/// One finding for all of them.
void report_unmet(const std::vector<UnmetNeed>& needs, const Fix& fix, Verdict& verdict) {
  if (needs.empty()) return;
  Strings names;
  Strings later;
  Strings purposes;
  Strings folders;
  for (const UnmetNeed& need : needs) {
    add_unique(need.purpose == Purpose::Always ? names : later, need.name);
    if (need.purpose != Purpose::Always) add_unique(purposes, purpose_text(need));
    add_unique(folders,
               need.found_at.empty() || !need.real_name.empty() ? "" : parent_path(need.found_at));
  }
  const bool is_certain = !names.empty();
  const std::string for_some_uses = join_words(later, "and") + " " + join_words(purposes, "or");
  Finding& finding = verdict.add(
      Id::LibraryNotLoadable,
      needs[0].needed_by + " needs " + (is_certain ? join_words(names, "and") : for_some_uses) +
          ", which the loader will not find" +
          (is_certain && !later.empty() ? "; it also lacks " + for_some_uses : ""),
      fix);
  finding.about(Subject::Loading).error_if(is_certain);
  finding.is_only_possible = all_of(needs, [&](const UnmetNeed& need) {
    return need.may_be_on_path || need.purpose != Purpose::Always;
  });
  if (folders.size() == 1 && !folders[0].empty()) finding.caused_by(unsearched(folders[0]));
  for (const UnmetNeed& need : needs) add_whereabouts(need, finding);
}

Fix install_in_words(const std::vector<UnmetNeed>& unmet) {
  Strings names;
  Strings wanted;
  for (const UnmetNeed& need : unmet) {
    if (is_nvidia_library(need.name))
      wanted = {"the CUDA toolkit's libraries"};
    else
      names.push_back(need.name);
  }
  append(wanted, providers_in_words(names));
  return "install " + join_words(wanted, "and");
}

}  // namespace

bool check_shadowing(const Library& meant, const Library& loaded, Verdict& verdict) {
  const LibraryFile* wanted = &meant.file;
  const LibraryFile* taken = &loaded.file;
  for (const LibraryFile& part : loaded.parts) {
    for (const LibraryFile& own : meant.parts) {
      if (wanted->real_path == taken->real_path && own.name == part.name && !part.path.empty()) {
        wanted = &own;
        taken = &part;
      }
    }
  }
  if (wanted->real_path == taken->real_path) return true;
  if (wanted->path.empty() && !meant.comes_with(wanted->name)) {
    report_foreign_part(meant, *taken, verdict);
    return false;
  }
  const std::string why = incompatibility(meant, loaded);
  if (why.empty()) return true;

  const std::string folder = parent_path(meant.file.path);
  Fix fix = add_folders({folder}, meant.windows);
  if (taken->rule == SearchRule::Preload) {
    fix = drop_entry("LD_PRELOAD", taken->entry);
  } else if (taken->rule == SearchRule::LibraryPath) {
    fix = drop_entry("LD_LIBRARY_PATH", taken->entry);
  } else if (parent_path(taken->path) == folder || taken->rule == SearchRule::Rpath) {
    fix = "remove " + shell_quote(taken->path) + ", or make it a link to " +
          shell_quote(wanted->real_path);
  }
  // With the right front library, parts of its own and of another release may load side by side.
  const bool has_own_part = any_of(loaded.parts, [&](const LibraryFile& part) {
    return parent_path(part.real_path) == parent_path(meant.file.real_path);
  });
  const bool is_mixed =
      has_own_part && taken != &loaded.file && taken->rule == SearchRule::LibraryPath;
  verdict
      .add(is_mixed ? Id::LibraryPartsMixed : Id::LibraryShadowed,
           "the loader will take another " + taken->name + " in place of " + meant.label() +
               "'s, and " + why,
           fix)
      .with("meant", wanted->path)
      .with("loaded", taken->path)
      .with("through", route_of(*taken))
      .about(Subject::Loading)
      .caused_by("the wrong " + taken->real_path)
      .other_fixes = {add_folders({folder}, meant.windows)};
  return false;
}

Strings providers_in_words(const Strings& names) {
  Strings providers;
  Strings others;
  for (const std::string& name : names) {
    if (is_visual_cpp_runtime(name)) {
      add_unique(providers, "the latest Microsoft Visual C++ Redistributable (x64)");
    } else if (lower(name) == "zlibwapi.dll") {
      add_unique(providers, "zlib's 64-bit zlibwapi.dll in a directory on PATH");
    } else {
      add_unique(others, name);
    }
  }
  if (!others.empty())
    providers.push_back(
        (others.size() == 1 ? "the package that provides " : "the packages that provide ") +
        join(others, ", "));
  return providers;
}

void report_damaged(const UnmetNeed& need, const Fix& restore, Verdict& verdict) {
  verdict
      .add(Id::LibraryDamaged,
           need.needed_by + " needs " + need.name + ", which " + describe(need.damage),
           restore.or_else("reinstall the package that it came from"))
      .with("file", need.path)
      .about(Subject::Loading);
}

void check_needs(const std::vector<UnmetNeed>& unmet, const InstallAdvice& advice,
                 Verdict& verdict) {
  const auto with = [&](Lack lack) {
    return filtered(unmet, [&](const UnmetNeed& need) { return need.lack() == lack; });
  };
  for (const UnmetNeed& need : with(Lack::Damaged)) report_damaged(need, {}, verdict);
  report_unmet(with(Lack::Absent), advice.install.or_else(install_in_words(with(Lack::Absent))),
               verdict);
  const std::vector<UnmetNeed> unreached = with(Lack::OutOfReach);
  report_unmet(unreached, reach_advice(unreached, advice), verdict);
  if (!unreached.empty() && !advice.windows)
    verdict.findings.back().other_fixes = {preload_advice(unreached)};
}

void check_search_paths(const std::vector<SearchPathEntry>& mistakes, Verdict& verdict) {
  Strings folders;
  for (const SearchPathEntry& each : mistakes) {
    if (has(folders, each.folder)) continue;
    folders.push_back(each.folder);
    std::string message = "LD_LIBRARY_PATH holds " + each.entry;
    switch (each.mistake) {
      case SearchPathEntry::Mistake::LibraryOnPath:
        message = "PATH holds " + each.entry + ", but PATH is not searched for libraries";
        break;
      case SearchPathEntry::Mistake::File: message += ", a file, but it takes directories"; break;
      case SearchPathEntry::Mistake::Relative:
        message += ", a relative path, which works from one directory only";
        break;
      case SearchPathEntry::Mistake::StrayCharacter:
        message =
            "LD_LIBRARY_PATH holds " + each.folder + " with " +
            (contains(each.entry, "\r") ? "a carriage return, as from a file with Windows line ends"
             : each.entry.find_first_of("\"'") != std::string::npos ? "literal quotes"
                                                                    : "blanks around it") +
            ", so the loader does not find that directory";
        break;
      case SearchPathEntry::Mistake::Misspelt:
        message += ", which does not exist; " + each.folder + " does";
        break;
    }
    verdict.add(Id::SearchPathMistake, message, add_folders({each.folder}, false))
        .about(Subject::Loading)
        .caused_by(unsearched(each.folder))
        .is_root = true;
  }
}

}  // namespace gpustack
