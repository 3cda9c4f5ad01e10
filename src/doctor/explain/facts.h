#pragma once

#include <string>
#include <vector>

#include "doctor/explain/scanner.h"
#include "model/framework_table.h"
#include "model/report.h"

namespace gpustack {

/// What a text tells of the machine that it came from. What it gives in two ways is unknown.
struct TextFacts {
  Gpus gpus;
  std::string driver;
  Version cuda;                  ///< That of its framework, or else of its toolkit.
  Version toolkit;               ///< The one that its build used.
  bool names_a_toolkit = false;  ///< Or more than one.
  HostCompiler compiler;
  Version cudnn;
  const FrameworkRow* framework = nullptr;
  Version framework_release;

  [[nodiscard]] bool names_a_machine() const { return !gpus.empty() || !driver.empty(); }
};

TextFacts facts_in(const ScannedText& scanned);

/// Whether the text is from the machine that was examined.
enum class Origin : uint8_t {
  Unknown,
  Named,  ///< The user named what failed, or the text names an environment that is here.
  Seen,   ///< The doctor ran the command.
};

struct KnownRelease {
  Version version;
  std::string origin = "here";  ///< Or "in the text".
};

/// Of "CUDA" and of the libraries, by their keys.
using Releases = std::map<std::string, KnownRelease>;

Releases releases_in(const TextFacts& text_facts);

/// A Python package that uses the GPU.
struct ExaminedPackage {
  Strings titles;   ///< As findings call it.
  Strings folders;  ///< As a traceback does.
};

/// All that can confirm a cause, or rule one out.
struct Evidence {
  TextFacts text_facts;
  Origin origin = Origin::Unknown;
  Machine machine;
  Verdict found;  ///< By the usual examination, and for the libraries that the text names.
  bool has_subject = false;  ///< A program or an environment was examined.
  std::vector<ExaminedPackage> packages;
  Version cuda;  ///< The newest that those were built for.
  Releases releases;
  std::vector<int> architectures;  ///< Those of a build tree.
};

/// What a finding calls the program that asked for a library which only the text names.
constexpr const char* kUnknownProgram = "the program";

/// The detail of a finding `not-the-stack` that is more than a guess.
constexpr const char* kEvidenceLabel = "because";

/// What the rules make of the versions that the text itself gives.
Verdict check_text_facts(const Evidence& evidence);

/// The confirmed causes, and then the others, likeliest first. Each error that was found is there.
Verdict explain(const ScannedText& scanned, const Evidence& evidence);

}  // namespace gpustack
