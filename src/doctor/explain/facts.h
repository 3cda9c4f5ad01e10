#pragma once

#include <string>
#include <vector>

#include "doctor/cli/examination.h"
#include "doctor/explain/scanner.h"

namespace gpustack {

/// What a text tells of the machine that it came from.
struct Told {
  Gpus gpus;
  std::string driver;
  Version cuda;
  Version cudnn;
  Version torch;

  [[nodiscard]] bool names_a_machine() const { return !gpus.empty() || !driver.empty(); }
};

Told told_by(const Reading& reading);

/// All that can confirm a cause.
struct Evidence {
  Told told;
  Machine machine;
  Verdict found;  ///< By the usual examination, and for the libraries that the text names.
  std::map<std::string, Version> releases;  ///< Of "CUDA" and of the libraries, by their keys.
  std::vector<int> architectures;           ///< Those of a build tree.
  Installer installer;
};

/// The causes of what was read: the confirmed ones, and then the others, likeliest first.
Verdict explain(const Reading& reading, const Evidence& evidence);

}  // namespace gpustack
