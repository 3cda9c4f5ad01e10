#pragma once

#include <optional>

#include "rules/architecture_fit.h"
#include "system/system.h"

// FindCUDA, Makefiles and setup.py write nvcc's command lines themselves. The prefix's nvcc mends
// those.
namespace gpustack {

/// PROGRAM --nvcc RULES COMMAND...: runs the command, which calls nvcc, as the file RULES mends it.
constexpr const char* kNvccFlag = "--nvcc";
/// Before the COMMAND, this leaves its architectures as they are.
constexpr const char* kOwnArchitecturesFlag = "--own-architectures";

struct NvccRules {
  SharedArchitectures architectures;
  std::string host_compiler;
  bool needs_cxx14 = false;   ///< nvcc cannot compile older standards with that compiler's library.
  std::string library_dir{};  ///< For a toolkit whose nvcc does not find its own libraries.
};

std::string write_nvcc_rules(const NvccRules& rules, const Toolkit& toolkit);

/// Adds to `notes` what of the project's own has given way.
Strings mended_nvcc_command(const Strings& command, const NvccRules& rules, const Toolkit& toolkit,
                            Strings& notes);

/// No value unless the arguments are those of kNvccFlag. It returns only if nvcc cannot be started.
std::optional<int> run_nvcc(const System& system, const Strings& arguments);

}  // namespace gpustack
