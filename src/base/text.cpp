#include "base/text.h"

#include <algorithm>

namespace gpustack {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

/// Edit distance in which swapping two neighbours counts as one edit.
size_t edit_distance(std::string_view a, std::string_view b) {
  const size_t width = b.size() + 1;
  std::vector<size_t> cost((a.size() + 1) * width);
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      size_t& cell = cost[i * width + j];
      if (i == 0 || j == 0) {
        cell = i + j;
        continue;
      }
      cell = std::min(cost[(i - 1) * width + j], cost[i * width + j - 1]) + 1;
      cell = std::min(cell, cost[(i - 1) * width + j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cell = std::min(cell, cost[(i - 2) * width + j - 2] + 1);
      }
    }
  }
  return cost.back();
}

}  // namespace

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

bool starts_with_any(std::string_view text, const Strings& prefixes) {
  return any_of(prefixes, [&](const std::string& prefix) { return starts_with(text, prefix); });
}

bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

bool contains(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string trim(std::string_view text) {
  const size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(kBlanks) - first + 1));
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); !from.empty() && at != std::string_view::npos;
       at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string line_after(std::string_view text, std::string_view marker) {
  const size_t at = text.find(marker);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + marker.size());
  return trim(text.substr(0, text.find('\n')));
}

std::optional<int> parse_int(std::string_view text) {
  if (!is_digits(text) || text.size() > 9) return std::nullopt;
  return std::stoi(std::string(text));
}

Strings split(std::string_view text, std::string_view separators) {
  Strings pieces;
  for (;;) {
    const size_t at =
        separators.size() == 1 ? text.find(separators[0]) : text.find_first_of(separators);
    pieces.emplace_back(text.substr(0, at));
    if (at == std::string_view::npos) return pieces;
    text.remove_prefix(at + 1);
  }
}

Strings split_list(std::string_view text, std::string_view separators) {
  Strings pieces;
  for (const std::string& raw : split(text, separators)) {
    const std::string piece = trim(raw);
    if (!piece.empty()) pieces.push_back(piece);
  }
  return pieces;
}

Strings split_command(std::string_view text) {
  Strings words;
  std::string word;
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else if (quote != 0 || kBlanks.find(c) == std::string_view::npos) {
      word += c;
    } else if (!word.empty()) {
      words.push_back(word);
      word.clear();
    }
  }
  if (!word.empty()) words.push_back(word);
  return words;
}

std::string join(const Strings& pieces, std::string_view separator) {
  std::string result;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0) result += separator;
    result += pieces[i];
  }
  return result;
}

std::string join_words(const Strings& pieces, std::string_view conjunction) {
  if (pieces.size() < 2) return join(pieces, "");
  const Strings leading(pieces.begin(), pieces.end() - 1);
  return join(leading, ", ") + " " + std::string(conjunction) + " " + pieces.back();
}

std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

bool has(const Strings& list, std::string_view item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

void add_unique(Strings& list, const std::string& item) {
  if (!has(list, item)) list.push_back(item);
}

void prepend(Strings& list, std::string item) { list.insert(list.begin(), std::move(item)); }

std::string closest(std::string_view word, const Strings& choices) {
  size_t best_distance = word.size() < 5 ? 2 : 3;
  std::string best;
  for (const std::string& choice : choices) {
    if (word.size() > choice.size() + 2 || choice.size() > word.size() + 2) continue;
    const size_t distance = edit_distance(lower(word), lower(choice));
    // Of two that are as near, a word that was only cut short means the longer one.
    const bool wins_tie = !best.empty() && starts_with(lower(choice), lower(word));
    if (distance < best_distance || (distance == best_distance && wins_tie)) {
      best_distance = distance;
      best = choice;
    }
  }
  return best;
}

std::string shell_quote(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@%";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(text);
  }
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string cmake_quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '\\' || c == '"' || c == '$' || c == '@') quoted += '\\';
    quoted += c == '\r' ? std::string("\\r") : std::string(1, c);
  }
  return quoted + "\"";
}

std::string encode_line(std::string_view text) {
  return replace_all(replace_all(text, "%", "%25"), "\n", "%0A");
}

std::string decode_line(std::string_view line) {
  return replace_all(replace_all(line, "%0A", "\n"), "%25", "%");
}

}  // namespace gpustack
