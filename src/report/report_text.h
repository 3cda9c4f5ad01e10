#pragma once

#include <string>
#include <vector>

#include "model/report.h"

namespace gpustack {

/// Replaces control characters, so that a file's name cannot drive the terminal or fake a line.
std::string printable(const std::string& text);

/// The headline, the evidence and the fix, with no line break at the end.
std::string finding_text(const Finding& finding, bool colour);

struct TextStyle {
  bool colour = false;
  std::string home;  ///< Left out of the text, which is meant for bug reports.
};

/// Errors first, each after an empty line.
std::string findings_text(const Verdict& verdict, const TextStyle& style);
/// $HOME stands for the home folder, and still means it when a fix is pasted.
std::string without_home(const std::string& text, const std::string& home);
/// Lines in which every column but the last is padded to one width.
Strings aligned(const std::vector<Strings>& rows);

// Rows of a label, a version and a place.
Strings toolkit_row(const Toolkit& toolkit);
Strings driver_row(const Machine& machine);
Strings gpus_row(const Machine& machine);

/// The few lines that configure prints.
Strings summary_lines(const Report& report);

}  // namespace gpustack
