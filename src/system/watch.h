#pragma once

#include <string>

#include "base/text.h"

// Remembers what this process has looked at, so that an answer can be reused until any of it
// changes. System reports here, so an observer cannot forget to.
namespace gpustack {

enum class Watched : char {
  Kind = 'k',      ///< Whether a path is absent, a file or a folder.
  Identity = 'i',  ///< A file's content, or a folder's names.
  Target = 't',    ///< Where a path resolves to.
  Variable = 'v',  ///< An environment variable. Only a hash of its value is kept.
};

void watch(Watched what, const std::string& name);
/// For a program that keeps no answers. Watching doubles each look at a file.
void watch_nothing();

/// Notes that something failed which may work next time, so that the answer is not reused.
void watch_failure();
bool saw_failure();

/// One line for each thing looked at so far, with its state at the time.
Strings watched_states();

/// Whether every line from an earlier watched_states() still holds. If so, they are watched again.
bool states_hold(const Strings& states);

std::string hash_text(std::string_view text);

}  // namespace gpustack
