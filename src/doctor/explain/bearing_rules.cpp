#include "doctor/explain/bearing_rules.h"

#include "base/paths.h"
#include "doctor/explain/wording.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "rules/driver_rules.h"

namespace gpustack {
namespace {

bool is_about_driver(Id id) {
  return has({Id::DriverMissing, Id::DriverStub, Id::DriverTooOld, Id::DriverMismatch,
              Id::DriverInitFailed, Id::DriverUnresponsive, Id::NoGpuVisible},
             id);
}

/// Those are notes only while it is unknown whether anything is compiled at run time.
bool is_about_compiling(Id id) {
  return has({Id::PtxTooNew, Id::HeaderNotFound, Id::LibraryNotLinkable, Id::CompilerNotFound}, id);
}

/// What it says is at fault, without the copies that it only offers or warns of.
std::string subject_text(const Finding& finding) {
  std::string text = finding.message;
  for (const Detail& detail : finding.details) {
    if (has({"also", "needs it", "loaded", "library", "file", "such as", "meant"}, detail.label))
      text += "\n" + detail.text;
  }
  return lower(text);
}

/// Where it stands as a whole word; npos if nowhere. libcudnn.so stands within libcudnn.so.9, but
/// libcublas.so.1 not within libcublas.so.12.
size_t place_of_word(const std::string& text, const std::string& word) {
  const auto is_in_word = [&](size_t at) {
    const char c = at < text.size() ? text[at] : ' ';
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z');
  };
  const std::string wanted = lower(word);
  size_t at = wanted.empty() ? std::string::npos : text.find(wanted);
  while (at != std::string::npos && (is_in_word(at - 1) || is_in_word(at + wanted.size())))
    at = text.find(wanted, at + 1);
  return at;
}

bool mentions(const std::string& text, const std::string& word) {
  return place_of_word(text, word) != std::string::npos;
}

/// Which of NVIDIA's libraries the words are about, as "nccl" for ncclCommRegister.
Strings libraries_in(const std::string& words) {
  const std::string text = lower(words);
  Strings found;
  for (const LibraryKind& kind : library_kinds()) {
    if (contains(text, lower(kind.stem)) || contains(text, lower(kind.title)))
      found.push_back(lower(kind.stem));
  }
  for (const ToolkitLibrary& row : toolkit_library_table()) {
    if (contains(text, lower(row.stem))) found.push_back(lower(row.stem));
  }
  return found;
}

bool share_a_library(const std::string& words, const std::string& text) {
  const Strings others = libraries_in(text);
  return any_of(libraries_in(words), [&](const std::string& each) { return has(others, each); });
}

bool is_in_the_text(const ExaminedPackage& package, const ScannedText& scanned) {
  return any_of(package.folders, [&](const std::string& folder) {
    const auto says_it = [&](const FoundMessage& message) {
      return message.meaning->role != Role::Fact && !speaks_of_gpu(folder) &&
             mentions(lower(message.words), folder);
    };
    return has(scanned.frameworks, folder) || any_of(scanned.messages, says_it) ||
           any_of(scanned.traceback.packages,
                  [&](const std::string& path) { return file_name(path) == folder; });
  });
}

/// The one that a finding names first: it may go on to name the framework that this does not fit.
/// Null if it names none.
const ExaminedPackage* package_of(const Finding& finding, const Evidence& evidence) {
  const std::string text = subject_text(finding);
  const ExaminedPackage* first = nullptr;
  size_t place = std::string::npos;
  for (const ExaminedPackage& package : evidence.packages) {
    for (const std::string& title : package.titles) {
      if (place_of_word(text, title) >= place) continue;
      place = place_of_word(text, title);
      first = &package;
    }
  }
  return first;
}

/// Both name packages, and the text does not name the finding's.
bool is_in_another_package(const Finding& finding, const ScannedText& scanned,
                           const Evidence& evidence) {
  const ExaminedPackage* package = package_of(finding, evidence);
  return package != nullptr && !is_in_the_text(*package, scanned) &&
         any_of(evidence.packages, [&](const auto& each) { return is_in_the_text(each, scanned); });
}

/// `file` is the one that the loader blames, from its package's directory on. Many packages have a
/// file named _C.so.
bool is_about_file(const std::string& text, const std::string& file) {
  return mentions(text, file_name(file)) &&
         (!contains(file, "/") || contains(text, lower(file)) ||
          (mentions(text, split(file, "/")[0]) && !contains(text, "/" + lower(file_name(file)))));
}

Bearing bearing_on_symbol(const Finding& finding, const FoundMessage& message, bool is_sought) {
  const std::string symbol = value_named(message.values, "symbol");
  const std::string text = subject_text(finding);
  const bool has_file = is_about_file(text, message.file);
  // A finding names the first of a file's missing symbols, which need not be the loader's first.
  if (has_file && (mentions(text, symbol) || contains(text, " more, which")))
    return Bearing::SamePackage;
  if (mentions(text, symbol))
    return contains(message.file, "/") && !share_a_library(symbol, text) ? Bearing::Possible
                                                                         : Bearing::Same;
  if (finding.severity == Severity::Note) return Bearing::None;
  if (is_sought && finding.id != Id::SymbolMissing && share_a_library(symbol, text))
    return Bearing::Same;
  return has_file ? Bearing::Possible : Bearing::None;
}

/// For a message that names no file or symbol of its own.
Bearing bearing_by_kind(const Finding& finding, const FoundMessage& message,
                        const ScannedText& scanned, const Evidence& evidence) {
  const std::string text = subject_text(finding);
  const int sm = architecture_in(message.values);
  if (sm != 0 && contains(text, "compute capability ") &&
      !contains(text, "compute capability " + capability_text(sm)))
    return Bearing::None;
  if (is_in_another_package(finding, scanned, evidence)) return Bearing::Possible;
  const bool is_same_library = share_a_library(message.words, text);
  if (!is_same_library && !libraries_in(message.words).empty() && !libraries_in(text).empty())
    return Bearing::Possible;
  if (shares_a_package(finding, scanned, evidence) && finding.severity == Severity::Error)
    return Bearing::SamePackage;
  // The vaguer the message, the more the finding itself must show.
  const Role role = message.meaning->role;
  const bool is_error = finding.severity == Severity::Error;
  const bool is_enough =
      role == Role::Cause || (role == Role::Echo && is_error) ||
      (is_error && (is_same_library || is_about_driver(finding.id))) ||
      (role == Role::Echo && (is_same_library || shares_a_package(finding, scanned, evidence)));
  return is_enough ? Bearing::Same : Bearing::Possible;
}

/// Several packages compile at run time, and each lacks its own header or tool.
bool lacks_something_else(const Finding& finding, const FoundMessage& message, bool shares) {
  if (finding.id != Id::HeaderNotFound && finding.id != Id::CompilerNotFound) return false;
  const std::string text = subject_text(finding);
  const std::string header = value_named(message.values, "name");
  if (finding.id == Id::HeaderNotFound)
    return !header.empty() && !shares && !mentions(text, header);
  return finding.severity == Severity::Note &&
         !any_of(Strings{"libdevice", "ptxas", "c compiler"}, [&](const std::string& tool) {
           return mentions(text, tool) && mentions(lower(message.words), tool);
         });
}

/// Such a file is named in place of the library that it lacks.
bool stands_for_its_needs(const std::string& library) {
  return !is_nvidia_library(library) &&
         (is_dll(library) || ends_with(library, ".pyd") || contains(library, "providers_") ||
          framework_with_library(library) != nullptr);
}

bool names_a_file(const FoundMessage& message) {
  return message.values.count("library") + message.values.count("symbol") != 0;
}

Objection objection_to_old_driver(const Meaning& meaning, const Evidence& evidence) {
  const Driver& driver = evidence.machine.driver;
  const Version known = evidence.cuda.known() ? evidence.cuda : evidence.text_facts.cuda;
  const Version cuda = known.known() ? known : newest_known_cuda();
  // For CUDA to start, the major is enough. PTX and new functions need the release itself.
  const bool is_at_start = has(meaning.sought, Id::DriverMissing);
  if (!driver.cuda.known() ||
      !(is_at_start ? driver_runs(evidence.machine, cuda) : driver.cuda >= cuda))
    return {};
  return {driver.label() + " is new enough for CUDA " + cuda.str(), is_at_start};
}

}  // namespace

bool shares_a_package(const Finding& finding, const ScannedText& scanned,
                      const Evidence& evidence) {
  const ExaminedPackage* package = package_of(finding, evidence);
  return package != nullptr && is_in_the_text(*package, scanned);
}

bool is_about_library(const Finding& finding, const std::string& library) {
  if (finding.severity == Severity::Note || finding.id == Id::SymbolMissing) return false;
  const std::string text = subject_text(finding);
  // Some programs name a pattern, or each longer form of the name.
  const std::string start = library.substr(0, library.find(".*"));
  const std::string major = std::to_string(number_in_name(start).major);
  const bool is_numbered = number_in_name(start).known();
  if (mentions(text, start) ||
      (is_numbered && mentions(text, start.substr(0, start.find(".so.")) + ".so." + major)))
    return true;
  // A finding on a whole wheel names that, with its release.
  const bool is_on_a_wheel =
      has({Id::LibraryNotFound, Id::LibraryDamaged, Id::PackageConflict}, finding.id);
  return is_on_a_wheel && share_a_library(library, finding.message) &&
         (!is_numbered || contains(text, " " + major + "."));
}

Bearing bearing_of(const Finding& finding, const FoundMessage& message, const ScannedText& scanned,
                   const Evidence& evidence) {
  const std::vector<Id>& sought = message.meaning->sought;
  const bool is_sought = has(sought, finding.id);
  const bool shares = shares_a_package(finding, scanned, evidence);
  const bool is_by_kind =
      is_sought && (finding.severity != Severity::Note || is_about_compiling(finding.id));
  if (is_by_kind && is_about_driver(finding.id))
    return bearing_by_kind(finding, message, scanned, evidence);
  if (lacks_something_else(finding, message, shares)) return Bearing::None;
  const std::string library = value_named(message.values, "library");
  Bearing bearing = Bearing::None;
  if (!library.empty() && is_about_library(finding, library)) {
    bearing = shares ? Bearing::SamePackage : Bearing::Same;
  } else if (message.values.count("symbol") != 0 && !is_about_compiling(finding.id)) {
    bearing = bearing_on_symbol(finding, message, is_sought);
  } else if (is_by_kind && (library.empty() || stands_for_its_needs(library))) {
    bearing = bearing_by_kind(finding, message, scanned, evidence);
  }
  // No fault of a package makes the driver fail.
  const bool may_bear =
      !all_of(sought, is_about_driver) && shares && finding.severity == Severity::Error;
  return bearing == Bearing::None && may_bear ? Bearing::Possible : bearing;
}

bool was_survived(const FoundMessage& message, const ScannedText& scanned) {
  const Traceback& traceback = scanned.traceback;
  // Each worker of a program may print the same traceback, and the scanner keeps only the first.
  const bool is_repeated = message.is_error && contains(message.lead, traceback.exception + ":");
  const bool is_earlier = message.last_line_start < traceback.chain_start && !is_repeated;
  for (const FoundMessage& later : scanned.messages) {
    if (later.meaning->role == Role::Ending && later.line_start > message.last_line_start)
      return true;
    const bool may_follow = later.last_line_start >= traceback.chain_start &&
                            !later.meaning->sought.empty() &&
                            !(names_a_file(later) && names_a_file(message) && !message.is_error);
    if (is_earlier && may_follow) return false;
  }
  // These are what a program raises when another, or a library, has printed the real error.
  const bool is_passed_on =
      any_of(split("Runtime Import OSError Process Fail Build Compil Exec Dead Link", " "),
             [&](const std::string& word) { return contains(traceback.exception, word); });
  return is_earlier && !(message.is_error && is_passed_on);
}

Objection objection_to(Id guess, const FoundMessage& message, const Evidence& evidence) {
  const Meaning& meaning = *message.meaning;
  if (!has(meaning.sought, guess) || message.is_about_a_host) return {};
  const bool is_here = evidence.origin != Origin::Unknown;
  const Machine& machine = evidence.machine;
  if (guess == Id::DriverTooOld && (is_here || !machine.is_local))
    return objection_to_old_driver(meaning, evidence);
  if (!is_here || first_with(evidence.found.findings, &Finding::id, guess) != nullptr) return {};
  if (has({Id::DriverMissing, Id::DriverStub, Id::DriverMismatch}, guess) &&
      machine.driver.state == DriverState::Working)
    return {"the driver works here", true};
  if (!evidence.has_subject || !evidence.found.unexamined.empty()) return {};
  const bool is_about_gpu = guess == Id::GpuNotCovered || guess == Id::GpuUnsupported;
  const bool was_checked =
      is_about_gpu
          ? !machine.gpus.empty()
          : has({Id::LibraryShadowed, Id::LibraryPartsMixed, Id::LibraryPartMissing}, guess);
  return {was_checked ? "the examination found no such fault in what it was given" : "", false};
}

}  // namespace gpustack
