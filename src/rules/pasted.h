#pragma once

#include <optional>
#include <string>
#include <utility>

#include "base/text.h"
#include "base/version.h"
#include "model/toolkit.h"

// One reader for each kind of value, as people copy it from a tool, a package or a web page.
namespace gpustack {

/// Without quotes and invisible marks, and with ASCII for wide and typographic characters.
std::string plain_text(const std::string& text);

enum class Numbering : uint8_t {
  Cuda,     ///< 12.1 is also 121, cu121 and 12010.
  Library,  ///< 8.9.2 is also 8902, and 9.1.0 is 90100.
};

/// Two releases with a dash, dots or "to" between them, as in "12.4-12.9"; both are included. No
/// value for a package's "12-4" or "12.4.1-1".
std::optional<std::pair<Version, Version>> read_two_ends(const std::string& text,
                                                         Numbering numbering);

/// Unknown if the text is no one version.
Version read_version(const std::string& text, Numbering numbering);
/// A minimum, a range as find_package() has it, or bounds as pip has them.
std::optional<VersionRange> read_version_range(const std::string& text, Numbering numbering);

/// "gcc-11", "g++ 11.2" or "clang++-16". Its kind is unknown for any other text, and its version
/// for a name alone.
HostCompiler read_compiler(const std::string& text);

struct PastedDriver {
  std::string version;  ///< As NVIDIA writes it; empty if only `cuda` was given.
  Version cuda;
  bool is_for_windows = false;
};

std::optional<PastedDriver> read_driver(const std::string& text);

/// "30", "30s" or "2 min"; 0 if it is no such time, or more than an hour.
int read_seconds(const std::string& text);

}  // namespace gpustack
