#pragma once

#include <string>
#include <vector>

#include "doctor/explain/scanner.h"
#include "model/framework_table.h"
#include "model/installer.h"
#include "model/report.h"

namespace gpustack {

/// What a text tells of the machine that it came from.
struct TextFacts {
  Gpus gpus;
  std::string driver;
  Version cuda;
  Version cudnn;
  const FrameworkRow* framework = nullptr;
  Version framework_release;

  [[nodiscard]] bool names_a_machine() const { return !gpus.empty() || !driver.empty(); }
};

TextFacts facts_in(const ScannedText& scanned);

/// All that can confirm a cause.
struct Evidence {
  TextFacts text_facts;
  Machine machine;
  Verdict found;  ///< By the usual examination, and for the libraries that the text names.
  std::map<std::string, Version> releases;  ///< Of "CUDA" and of the libraries, by their keys.
  std::vector<int> architectures;           ///< Those of a build tree.
  Installer installer;
};

/// The causes of what was read: the confirmed ones, and then the others, likeliest first.
Verdict explain(const ScannedText& scanned, const Evidence& evidence);

}  // namespace gpustack
