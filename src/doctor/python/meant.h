#pragma once

#include <string>

#include "system/system.h"

namespace gpustack {

bool is_named_python(const std::string& path);

/// The environment that a directory or an interpreter stands for; empty if it is none.
std::string environment_at(const System& system, const std::string& path);

/// What a user in that directory works in: its project, and what is activated. Beside a project,
/// conda's base and the system's Python are only what every shell starts with.
Strings environments_at_hand(const System& system, const std::string& folder);

bool is_script(const System& system, const std::string& path);

/// The program that a script's first line names, as it is written; empty if it names none.
std::string interpreter_named_by(const System& system, const std::string& path);

/// The program that a script in conda's bin picks for the processor, such as bin.AVX2_256/gmx; or
/// empty.
std::string program_behind(const System& system, const std::string& script);

/// Those in which a script runs, as far as its place and its first line show.
Strings environments_of_script(const System& system, const std::string& path);

}  // namespace gpustack
