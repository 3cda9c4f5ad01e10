#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/ranges.h"

namespace gpustack {

using Strings = std::vector<std::string>;

bool starts_with(std::string_view text, std::string_view prefix);
bool starts_with_any(std::string_view text, const Strings& prefixes);
bool ends_with(std::string_view text, std::string_view suffix);
bool contains(std::string_view text, std::string_view piece);
bool is_digits(std::string_view text);
std::string trim(std::string_view text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// What follows the first `marker` on its line; empty if there is no marker.
std::string line_after(std::string_view text, std::string_view marker);

/// Digits only, and at most nine of them, so that the result fits.
std::optional<int> parse_int(std::string_view text);

/// Splits at any of `separators`, keeping empty pieces.
Strings split(std::string_view text, std::string_view separators);
/// Splits at any of `separators`, trims the pieces and drops the empty ones.
Strings split_list(std::string_view text, std::string_view separators);
/// Splits a command line at blanks outside quotes.
Strings split_command(std::string_view text);

std::string join(const Strings& pieces, std::string_view separator);
/// "a", "a or b", "a, b or c".
std::string join_words(const Strings& pieces, std::string_view conjunction);

/// "1 cell", "2 cells".
std::string counted(size_t count, const std::string& noun);

bool has(const Strings& list, std::string_view item);
void add_unique(Strings& list, const std::string& item);
void prepend(Strings& list, std::string item);

/// The choice that `word` is probably a misspelling of, ignoring case; empty if none is near.
std::string closest(std::string_view word, const Strings& choices);

/// Quotes `text` for a POSIX shell, if it needs it.
std::string shell_quote(std::string_view text);
/// A quoted argument of CMake's that means exactly `text`.
std::string cmake_quote(std::string_view text);

/// Escapes line breaks, so that any text fits on one line of a record file.
std::string encode_line(std::string_view text);
std::string decode_line(std::string_view line);

}  // namespace gpustack
