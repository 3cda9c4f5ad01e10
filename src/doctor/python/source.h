#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace gpustack {

/// How sure it is that a statement runs, or that a file is loaded. The surest comes last.
enum class Certainty : uint8_t {
  Never,
  OnUse,   ///< Only code that an import does not run leads to it.
  Caught,  ///< It is tried, and the code goes on if that fails.
  Tried,   ///< It runs under a condition.
  Sure,
};

/// What one statement of Python does that may lead to a file.
struct PythonStatement {
  Certainty reach = Certainty::Sure;  ///< Once its module, or its function, runs.
  Strings imports;                    ///< `from .a import b` gives ".a" and ".a.b".
  Strings calls;                      ///< `f(a.b.g())` gives "f" and ".g".
  Strings names;         ///< Strings that may name a file, with * for what is computed.
  bool opens = false;    ///< It calls a function that is known to load a file or to fail.
  bool chooses = false;  ///< A part of it may be skipped, as in `a if b else c`.
};

/// A Python file, as far as it can be read without running it.
struct PythonSource {
  /// By the function that holds them. A class stands for its __init__(), the module's own
  /// statements are under "", and those of other methods under ".".
  std::map<std::string, std::vector<PythonStatement>> blocks;
  bool loads_files = false;  ///< By its name, some function that it calls loads libraries.
};

/// Takes any text. What is no Python only gives fewer statements.
PythonSource read_source(std::string_view text);

}  // namespace gpustack
