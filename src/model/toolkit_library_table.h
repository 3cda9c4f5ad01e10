#pragma once

#include <string>
#include <vector>

#include "base/version.h"

namespace gpustack {

/// One of the toolkit's own libraries.
struct ToolkitLibrary {
  std::string stem;
  std::string ships_with;  ///< The stem of a library that it must be of one release with.
  std::string wheel;       ///< On PyPI, without "nvidia-" and without CUDA 11's and 12's "-cuN".
  std::string conda;
  std::string extra;  ///< Of the wheel cuda-toolkit; empty if no project names this library.
  Version since;      ///< The first CUDA that has it; unknown if all do.
};

const std::vector<ToolkitLibrary>& toolkit_library_table();

/// Null if that stem is not in the table.
const ToolkitLibrary* find_toolkit_library(const std::string& stem);

/// The name under which a program built with that CUDA asks for the library; empty if it is
/// unknown.
std::string toolkit_library_name(const std::string& stem, const Version& cuda, bool windows);

/// The number in its name, as a SONAME would have it: cudart64_110.dll gives 11.0.
Version number_of_dll(const std::string& name);
/// The same for a shared library of either system.
Version number_in_name(const std::string& name);

/// Where a library is to be had. The names are empty if it is in no table.
struct Distribution {
  std::string wheel;
  std::string folder;  ///< Below site-packages.
  std::string conda;
};

/// For one of NVIDIA's libraries, or a part of one, by its file's name.
Distribution distribution_of(const std::string& name, int cuda_major, const std::string& cpu = "");

/// The compatibility level of the CUDA that a library of this name belongs to; unknown if the name
/// is that of several.
Version cuda_of_library_name(const std::string& name);

}  // namespace gpustack
