#include "doctor/explain/scanner.h"

#include <cstring>

#include "base/ranges.h"
#include "doctor/python/framework_table.h"

namespace gpustack {
namespace {

constexpr size_t kContext = 600;  ///< On each side of a key word.
constexpr size_t kSmallText = size_t{256} << 10U;
constexpr size_t kMostOfASymptom = 12;
constexpr size_t kMostLooksForAFact = 1000;
constexpr size_t kMostRemembered = 200000;
constexpr size_t kLongLine = 240;
constexpr unsigned kHashBits = 16;

/// In any case.
size_t hash_of_start(const char* word) {
  uint32_t four = 0;
  std::memcpy(&four, word, sizeof four);
  return ((four | 0x20202020U) * 2654435761U) >> (32U - kHashBits);
}

/// Whether it may be a blank once quotes and colours are taken out. A colour ends with m or K.
bool may_be_blank(char c) {
  return static_cast<signed char>(c) <= ' ' || std::strchr("'\"`\\>mK", c) != nullptr;
}

std::string without_colours(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\033') {
      plain += text[at];
      continue;
    }
    at = std::min(text.find_first_not_of("[0123456789;?", at + 1), text.size());
  }
  return plain;
}

/// Without a Markdown quote's marks, a time or a rank, which would split a wrapped message.
std::string_view without_prefix(std::string_view line) {
  for (;;) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t>"), line.size()));
    const std::string_view word = line.substr(0, line.find(' '));
    const bool is_time = word.size() >= 8 && contains(word, ":") &&
                         word.find_first_not_of("0123456789-:.,TZ[]") == std::string_view::npos;
    if (!is_time && !starts_with(word, "[rank")) return line;
    line.remove_prefix(word.size());
  }
}

/// One line, with single blanks and no quotes, as the patterns are written.
std::string flattened(std::string_view text) {
  std::string flat;
  bool is_first = true;
  for (const std::string& line : split(without_colours(text), "\n")) {
    std::string words = (is_first ? "" : " ") + std::string(is_first ? line : without_prefix(line));
    is_first = false;
    // Python shows a tool's output with its line ends escaped. After a quote, that is no path.
    for (const char* line_end : {"'\\r\\n", "'\\n"}) words = replace_all(words, line_end, " ");
    for (const char* quote :
         {"\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9C", "\xE2\x80\x9D", "\\'", "\\\""})
      words = replace_all(words, quote, "");
    for (const char c : replace_all(words, "\xC2\xA0", " ")) {
      const bool is_blank = c == ' ' || c == '\t' || c == '\r';
      if (c == '\'' || c == '"' || c == '`' || (is_blank && ends_with(flat, " "))) continue;
      flat += is_blank ? ' ' : c;
    }
  }
  return flat;
}

/// ONNX Runtime logs in UTF-16 on Windows, and a console shows each zero byte as a blank.
std::string unspaced(const std::string& line) {
  if (!contains(line, "o n n x r u n")) return line;
  return replace_all(replace_all(replace_all(line, "   ", "\t"), " ", ""), "\t", " ");
}

/// A terminal breaks a long line anywhere, even within a word.
std::string unwrapped(const std::string& text) {
  std::string whole;
  for (const std::string& line : split(replace_all(text, "\r", ""), "\n"))
    whole += starts_with(line, ">") ? std::string(without_prefix(line)) : unspaced(line);
  return replace_all(whole, "'", "");
}

}  // namespace

Scanner::Scanner() : by_start_(size_t{1} << kHashBits), has_start_(by_start_.size()) {
  const std::vector<Pattern>& patterns = grammars().patterns;
  for (size_t index = 0; index < patterns.size(); ++index) {
    const std::string& word = patterns[index].words[0];
    const size_t hash = hash_of_start(word.c_str());
    const bool before = contains(patterns[index].text, " " + word);
    const bool after = contains(patterns[index].text, word + " ");
    Key* key = first_of(by_start_[hash], [&](const Key& each) {
      return each.word == word && each.has_blank_before == before && each.has_blank_after == after;
    });
    if (key == nullptr) key = &by_start_[hash].emplace_back(Key{word, before, after, {}});
    key->patterns.push_back(index);
    has_start_[hash] = 1;
    // Words such as "torch" stand on each line of some logs, and the facts near the start.
    const bool is_fact = grammars().symptoms[patterns[index].grammar][0].role == Role::Fact;
    looks_left_.push_back(is_fact ? kMostLooksForAFact : SIZE_MAX);
  }
}

void Scanner::feed(std::string_view piece) {
  decoder_.decode(piece, held_);
  if (held_.size() < kSmallText) return;
  scan(held_.size() - kContext);
  dropped_ += scanned_ - kContext;
  held_.erase(0, scanned_ - kContext);
  scanned_ = kContext;
}

void Scanner::scan(size_t end) {
  if (dropped_ == 0 && scanned_ == 0) note_surroundings(held_);
  if (reading_.is_blank)
    reading_.is_blank = held_.find_first_not_of(" \t\r\n") == std::string::npos;
  const char* text = held_.data();
  const uint8_t* has_start = has_start_.data();
  for (size_t at = scanned_, last = std::min(end, std::max<size_t>(held_.size(), 3) - 3); at < last;
       ++at) {
    const size_t hash = hash_of_start(text + at);
    if (has_start[hash] == 0) continue;
    for (const Key& key : by_start_[hash]) {
      // Many key words start with "cuda", or stand within a flag or a path on each line.
      const size_t after = at + key.word.size();
      if (after > held_.size() || (text[after - 1] | 0x20) != (key.word.back() | 0x20) ||
          (key.has_blank_after && !may_be_blank(text[after])) ||
          (key.has_blank_before && at > 0 && !may_be_blank(text[at - 1])) ||
          !has_at(held_, at, key.word))
        continue;
      for (const size_t pattern : key.patterns) {
        if (looks_left_[pattern] != 0) look_at(pattern, at);
      }
    }
  }
  scanned_ = end;
}

void Scanner::note_surroundings(const std::string& text) {
  if (contains(text, ":\\") || contains(text, ".dll")) reading_.is_from_windows = true;
  const std::string plain = lower(text.substr(0, kSmallText));
  for (const FrameworkRow& row : framework_table()) {
    if (contains(plain, row.name)) add_unique(reading_.frameworks, row.name);
  }
}

void Scanner::look_at(size_t index, size_t position) {
  const Pattern& pattern = grammars().patterns[index];
  const std::vector<Symptom>& symptoms = grammars().symptoms[pattern.grammar];
  const size_t start = position - std::min(position, kContext);
  const std::string_view around =
      std::string_view(held_).substr(start, position - start + kContext);
  const size_t at = position - start;
  --looks_left_[index];
  // Most lines that hold the key word lack another. Its first letter may be in either case.
  const std::string_view close = around.substr(at - std::min<size_t>(at, 240), 480);
  if (!all_of(pattern.words, [&](const std::string& word) {
        return contains(close, std::string_view(word).substr(1, 3)) ||
               contains(close, upper(word.substr(1, 3))) ||
               contains(close, lower(word.substr(1, 3)));
      }))
    return;
  const size_t line_start = around.rfind('\n', at) + 1;
  const std::string_view line = around.substr(line_start, around.find('\n', at) - line_start);
  // What a log repeats differs only in the time or rank before it. A line may hold the word twice.
  const size_t near = std::max(line_start, at - std::min<size_t>(at, 48));
  const size_t key =
      std::hash<std::string_view>()(line.substr(near - line_start, 200)) + index * 64 + (at - near);
  if (seen_.size() < kMostRemembered ? !seen_.insert(key).second : seen_.count(key) != 0) return;

  const std::string before = flattened(around.substr(0, at));
  const std::optional<Match> found =
      match(pattern, before + flattened(around.substr(at)), before.size());
  const Symptom* symptom = found ? symptom_of(pattern, found->values) : nullptr;
  if (symptom == nullptr) return;
  Values values = found->values;
  for (auto& [name, value] : values) value = without_private_parts(value);
  if (values.count("gpu") != 0) values["gpu"] = flattened(line.substr(at - line_start, 60));
  values.insert(symptom->implied.begin(), symptom->implied.end());
  const bool is_known = any_of(reading_.sightings, [&](const Sighting& earlier) {
    return earlier.symptom == symptom && earlier.values == values && symptom->role != Role::Noise;
  });
  // One more of a message that has no values would tell nothing new.
  if (symptoms.size() == 1 && values.empty())
    looks_left_[index] = std::min(looks_left_[index], kMostOfASymptom);
  if (is_known ||
      ++counts_[symptom] >
          kMostOfASymptom * (symptom->role == Role::Fact || symptom->role == Role::Noise ? 8 : 1))
    return;
  if (symptom->role != Role::Fact) note_surroundings(std::string(around));
  reading_.sightings.push_back({symptom, values, found->words, dropped_ + start + line_start,
                                pattern.grammar, line.size() >= kLongLine});
}

Reading Scanner::finish() {
  decoder_.finish(held_);
  scan(held_.size());
  const auto is_cause = [](const Sighting& each) {
    return each.symptom->role == Role::Cause || each.symptom->role == Role::Noise;
  };
  if (dropped_ == 0 && !any_of(reading_.sightings, is_cause)) {
    dropped_ = held_.size() + 1;
    held_ = unwrapped(held_);
    scanned_ = 0;
    scan(held_.size());
  }
  // Of the grammars that fit one line, the first of the first role speaks for it.
  std::vector<Sighting>& sightings = reading_.sightings;
  const std::vector<Sighting> all = sightings;
  erase_if(sightings, [&](const Sighting& each) {
    return each.symptom->role != Role::Fact && any_of(all, [&](const Sighting& other) {
             return other.line_start == each.line_start && other.symptom->role != Role::Fact &&
                    std::make_pair(other.symptom->role, other.rank) <
                        std::make_pair(each.symptom->role, each.rank) &&
                    (other.symptom->role != Role::Noise || !each.is_on_a_long_line ||
                     each.values.count("library") != 0);
           });
  });
  return reading_;
}

}  // namespace gpustack
