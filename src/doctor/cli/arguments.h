#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/text.h"
#include "doctor/advise/release_rules.h"
#include "doctor/matrix/plan_formats.h"

namespace gpustack {

enum class Command : uint8_t { Examine, Advise, Explain, Run, Build, Matrix, Help, Version };

struct Arguments {
  Command command = Command::Examine;
  Strings gpus;
  Strings drivers;
  std::string driver_timeout;
  std::string root;
  std::map<std::string, std::string> variables;
  Strings allow;
  Constraints versions;
  const FrameworkRow* framework = nullptr;
  bool json = false;
  PlanFormat format = PlanFormat::Table;
  bool pairs = false;
  bool strict = false;
  bool verbose = false;
  bool isolated = false;
  std::string text;  ///< What to explain: an id, a message, or "-".
  std::string log;   ///< Or the file that holds it.
  Strings command_to_run;
  std::string report;  ///< Where `run` and `build` write their JSON.
  Strings operands;
  std::string misuse;  ///< Empty if the command line is sound.
};

/// `words` are the arguments after the program's name. `has_build_folder`: ./build exists.
Arguments parse_arguments(const Strings& words, bool has_build_folder = false);

std::string usage();

}  // namespace gpustack
