#pragma once

#include <vector>

#include "base/text.h"

// The tables of data/, which are compiled in. Each row names its sources from docs/sources.md.
namespace gpustack {

/// The cells of a row that is written "a | b | c", and `count` empty ones for those left out.
inline Strings cells_of(const std::string& row, size_t count = 0) {
  return mapped(split(row + std::string(count, '|'), "|"), trim);
}

/// What `read_row` makes of the cells of each line that is no comment.
template <size_t Size, typename Read>
auto read_table(const unsigned char (&text)[Size], Read read_row) {
  Strings lines = split_list({reinterpret_cast<const char*>(text), Size}, "\n");
  erase_if(lines, [](const std::string& line) { return line[0] == '#'; });
  return mapped(lines, [&](const std::string& line) { return read_row(cells_of(line)); });
}

/// 0 for an empty cell.
inline int number_in_cell(const std::string& cell) { return parse_int(cell).value_or(0); }

}  // namespace gpustack
