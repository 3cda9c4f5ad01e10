#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/finding.h"
#include "model/gpu_table.h"
#include "model/library_table.h"
#include "model/toolkit.h"
#include "model/toolkit_library_table.h"

namespace gpustack {

enum class AxisKind : uint8_t { Cuda, Compiler, Library, Standard, Own };

struct AxisValue {
  std::string text;      ///< As the file spells it.
  std::string meaning;   ///< The same for each spelling.
  bool is_bare = false;  ///< A whole number, true or false, which JSON writes without quotes.
  Version version{};     ///< Unknown for "newest". A standard is its major.
  CompilerKind compiler = CompilerKind::Unknown;
  bool is_absent = false;  ///< A cell goes without that library.
};

struct Axis {
  std::string name;
  AxisKind kind = AxisKind::Own;
  const LibraryKind* library = nullptr;
  std::vector<AxisValue> values{};
  size_t multiplied = 0;  ///< How many of them are combined. The rest come from "include".
};

/// For each axis, the values that match; none if any does.
using Exclusion = std::vector<std::vector<bool>>;

/// For each axis, the number of a value.
using Combination = std::vector<uint32_t>;

using ToolkitLibraries = std::vector<const ToolkitLibrary*>;

/// What a matrix file asks for. The axes are in the order of their kinds.
struct Matrix {
  std::vector<Axis> axes;
  Gpus gpus;
  ToolkitLibraries toolkit_libraries;
  std::vector<Exclusion> exclusions;
  std::vector<Combination> inclusions;
};

/// Releases from `from` to just before `below`; without `below`, all that start with `from`.
struct Span {
  Version from;
  Version below{};
};

struct PlannedLibrary {
  const LibraryKind* kind;
  Span releases;
};

/// What the values of the known axes come to.
struct Stack {
  std::optional<Finding> obstacle;
  Span cuda;
  HostCompiler compiler;
  int gcc_for_clang = 0;  ///< The GCC whose C++ library that clang and nvcc can both read.
  std::vector<PlannedLibrary> libraries;
  ToolkitLibraries toolkit_libraries;
  int standard = 0;
  Gpus gpus;
  Gpus gpus_left_out;
  Strings notes;
  Strings not_checked;
};

struct Cell {
  Combination values;
  size_t stack = 0;
  bool is_included = false;
  std::string name{};
};

struct Plan {
  Matrix matrix;
  std::vector<Stack> stacks;
  std::vector<Cell> cells;
  std::vector<Cell> dropped;
  size_t excluded = 0;
  size_t possible = 0;  ///< The cells before --pairs chose among them.
  Verdict verdict;
};

}  // namespace gpustack
