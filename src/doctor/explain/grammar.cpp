#include "doctor/explain/grammar.h"

#include "base/paths.h"
#include "model/library_table.h"
#include "observe/layouts.h"

namespace gpustack {
namespace {

constexpr unsigned char kMessages[] = {
#include "messages.inc"
};

constexpr size_t kLongestGap = 160;
constexpr size_t kLongestValue = 400;
constexpr char kSmall = 0x20;  ///< The bit that makes a letter small.

Strings literal_words(const std::string& pattern) {
  Strings words;
  const Strings pieces = split(pattern, "{}");
  for (size_t i = 0; i < pieces.size(); i += 2) append(words, split_list(pieces[i], " *"));
  // A wording has no quotes, so "couldnt" stands for "couldn't".
  for (std::string& word : words) {
    if (ends_with(word, "nt")) word.pop_back();
  }
  std::stable_sort(words.begin(), words.end(),
                   [](const std::string& a, const std::string& b) { return a.size() > b.size(); });
  return words;
}

/// Each text that "~one|the other|~" stands for.
Strings wordings_of(const std::string& line) {
  const Strings pieces = split(line, "~");
  Strings wordings = {""};
  for (size_t i = 0; i < pieces.size(); ++i) {
    Strings longer;
    for (const std::string& start : wordings) {
      for (const std::string& choice : i % 2 == 0 ? Strings{pieces[i]} : split(pieces[i], "|"))
        longer.push_back(start + choice);
    }
    wordings = longer;
  }
  return wordings;
}

void read_line(const std::string& key, const std::string& rest, Meaning& meaning) {
  const Strings words = split_list(rest, " ");
  if (key == "when") {
    meaning.value = words[0];
    meaning.globs.assign(words.begin() + 1, words.end());
  } else if (key == "is") {
    meaning.role = rest == "noise"    ? Role::Noise
                   : rest == "echo"   ? Role::Echo
                   : rest == "ending" ? Role::Ending
                   : rest == "family" ? Role::Family
                                      : Role::Fact;
  } else if (key == "value") {
    meaning.implied[words[0]] = words[1];
  } else if (key == "seek") {
    for (const std::string& name : words)
      meaning.sought.push_back(id_named(name).value_or(Id::NotRecognised));
  } else if (key == "proof") {
    meaning.proof = words;
  } else if (key == "driver") {
    meaning.driver_code = parse_int(rest).value_or(0);
  } else {
    const Strings cells = split_list(rest, "|");
    meaning.guesses.push_back(
        {id_named(cells[0]).value_or(Id::NotRecognised), cells.at(1), cells.at(2), cells.at(3)});
  }
}

Grammars read_grammars() {
  Grammars all;
  bool was_pattern = false;
  for (const std::string& line :
       split_list(std::string(std::begin(kMessages), std::end(kMessages)), "\r\n")) {
    if (line[0] == '#') continue;
    const std::string key = line.substr(0, line.find(' '));
    const std::string rest = line_after(line, " ");
    if (key == "say") {
      if (!was_pattern) all.meanings.emplace_back();
      for (const std::string& text : wordings_of(line_after(rest, " ")))
        all.patterns.push_back(
            {split(rest, " ")[0], text, literal_words(text), all.meanings.size() - 1});
    } else if (key == "names") {
      for (Pattern& pattern : all.patterns) {
        if (pattern.grammar + 1 == all.meanings.size())
          pattern.names = rest == "all" ? Names::All : Names::Unknown;
      }
      continue;
    } else {
      if (was_pattern || key == "when") all.meanings.back().emplace_back();
      read_line(key, rest, all.meanings.back().back());
    }
    was_pattern = key == "say";
  }
  return all;
}

/// Without the punctuation around it or the fields beside it, and for a library without its
/// directory.
std::string tidied(const std::string& name, std::string value, bool is_first) {
  value.erase(value.find_last_not_of(".,;:)]}!?") + 1);
  value.erase(0, value.find_first_not_of("([{<"));
  const bool is_word = has({"name", "symbol", "library", "package", "file", "space"}, name);
  if (!is_word) return value.substr(0, value.find_first_of("\\&=/"));
  if (contains(value, "://")) value = without_private_parts(value);
  if (has({"symbol", "name", "space"}, name)) value = value.substr(0, value.find_first_of("(<"));
  value = is_first ? value.substr(value.find_last_of(",;&") + 1)
                   : value.substr(0, value.find_first_of(",;&?", 1));
  if (name != "library") return value;
  value = file_name(replace_all(value, "\\", "/"));
  return value.substr(value.find_last_of(":(=") + 1);
}

/// Whether `word` stands there, in any case.
bool has_at(std::string_view text, size_t at, std::string_view word) {
  return word.size() <= text.size() - at &&
         std::equal(word.begin(), word.end(), text.begin() + at,
                    [](char a, char b) { return (a | kSmall) == (b | kSmall); });
}

/// Where the match ends; npos if the text from `at` on does not have that form.
// NOLINTNEXTLINE(misc-no-recursion): each call takes a part off the pattern.
size_t match_from(std::string_view pattern, std::string_view text, size_t at, bool is_first,
                  Match& found) {
  constexpr size_t kNone = std::string_view::npos;
  if (pattern.empty()) return at;
  if (pattern[0] != '*' && pattern[0] != '{') {
    const std::string_view literal = pattern.substr(0, pattern.find_first_of("*{"));
    const size_t whole =
        has_at(text, at, literal)
            ? match_from(pattern.substr(literal.size()), text, at + literal.size(), false, found)
            : kNone;
    if (whole != kNone) found.words.insert(0, text.substr(at, literal.size()));
    return whole;
  }
  const bool is_gap = pattern[0] == '*';
  std::string_view rest = pattern.substr(is_gap ? 1 : pattern.find('}') + 1);
  // A gap between two words may be empty.
  if (is_gap && starts_with(rest, " ") && at > 0 && text[at - 1] == ' ') --at;
  const size_t last = std::min({is_gap ? kNone : text.find(' ', at), text.size(),
                                at + (is_gap ? kLongestGap : kLongestValue)});
  for (size_t end = is_gap         ? at
                    : rest.empty() ? std::max(last, at + 1)
                                   : at + 1;
       end <= last; ++end) {
    const size_t whole = match_from(rest, text, end, false, found);
    if (whole == kNone) continue;
    if (is_gap) {
      found.words.insert(0, end > at ? "..." : "");
      return whole;
    }
    const std::string name(pattern.substr(1, pattern.find('}') - 1));
    found.values[name] = tidied(name, std::string(text.substr(at, end - at)), is_first);
    found.words.insert(0, without_private_parts(found.values[name]));
    return whole;
  }
  return kNone;
}

bool is_letter(char c) { return (c | kSmall) >= 'a' && (c | kSmall) <= 'z'; }

/// Two globs stand for what cmake/libraries knows.
bool fits(const std::string& value, const std::string& glob) {
  if (glob == "{nvidia}") return is_nvidia_library(split(value, "*")[0]);
  if (glob == "{header}")
    return first_with(library_kinds(), &LibraryKind::header, value) != nullptr;
  return fits_wildcards(value, glob);
}

}  // namespace

std::string without_private_parts(const std::string& value) {
  const size_t scheme = value.find("://");
  if (scheme != std::string::npos) {
    const std::string address = value.substr(std::max(scheme + 3, value.rfind('@') + 1));
    return file_name(address.substr(0, address.find_first_of("?#")));
  }
  const bool is_systems = starts_with_any(value, {"/usr/", "/opt/", "/dev/", "/run/nvidia"});
  // What is left is a name as #include gives it, such as thrust/sort.h.
  const bool is_path = value.find_first_of("/~.$") == 0 || contains(value, "\\") ||
                       contains(value, ":/") || contains(value, "=/");
  return is_path && !is_systems ? file_name(replace_all(value, "\\", "/")) : value;
}

std::string value_named(const Values& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

const Grammars& grammars() {
  static const Grammars all = read_grammars();
  return all;
}

std::optional<Match> match(const Pattern& pattern, std::string_view text, size_t position) {
  // From the nearest start backwards, so that a gap is as short as it can be.
  for (size_t start = position + 1; start-- > 0;) {
    if (pattern.text[0] == '{' && start > 0 && text[start - 1] != ' ') continue;
    Match found;
    size_t end = match_from(pattern.text, text, start, true, found);
    if (end == std::string_view::npos || end <= position) continue;
    // A pattern may stop within a word, to fit each of its endings.
    for (; is_letter(pattern.text.back()) && end < text.size() && is_letter(text[end]); ++end)
      found.words += text[end];
    found.words = trim(replace_all(found.words, "  ", " "));
    return found;
  }
  return std::nullopt;
}

const Meaning* meaning_of_match(const Pattern& pattern, const Values& values) {
  return first_of(grammars().meanings[pattern.grammar], [&](const Meaning& meaning) {
    const auto value = values.find(meaning.value);
    return meaning.value.empty() ||
           (value != values.end() && any_of(meaning.globs, [&](const std::string& glob) {
              return fits(value->second, glob);
            }));
  });
}

}  // namespace gpustack
