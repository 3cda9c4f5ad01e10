#include "doctor/explain/scanner.h"

#include <cstring>

#include "base/paths.h"
#include "doctor/explain/diagnostics.h"
#include "model/framework_table.h"

namespace gpustack {
namespace {

constexpr size_t kContext = 600;  ///< On each side of a key word.
constexpr size_t kSmallText = size_t{256} << 10U;
constexpr size_t kMostOfAMeaning = 12;
constexpr size_t kMostLooksForAFact = 1000;
constexpr size_t kMostRemembered = 20000;
constexpr size_t kLongLine = 240;

/// The same in either case.
size_t letter_of(char c) { return (static_cast<unsigned char>(c) | 0x20U) & 0x7FU; }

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

/// The loader names it before the symbol, or after "required by".
std::string file_that_needs(const std::string& line, const std::string& symbol) {
  const std::string after = line_after(line, "required by ");
  std::string file;
  for (const std::string& word : split_list(
           after.empty() ? line.substr(0, line.rfind(symbol)) : split(after, ")")[0], " :")) {
    if (contains(word, ".so")) file = normalize_path(word);
  }
  const std::string site = site_packages_around(file);
  return site.empty() ? file_name(file) : file.substr(site.size() + 1);
}

bool calls_it_an_error(const std::string& words) {
  const std::string text = lower(words);
  return !contains(text, "warn") &&
         (contains(text, "error") || contains(text, "fatal") || contains(text, "exception"));
}

/// Adds what data/names says of its names. False if the message is none after all.
bool look_up_names(const Pattern& pattern, std::string_view around, size_t at, Match& found) {
  if (pattern.names == Names::Unknown) sort_unknown_name(found.values, around);
  if (pattern.names != Names::All) return true;
  const size_t line_start = around.rfind('\n', at) + 1;
  const std::string before = without_colours(around.substr(line_start, at - line_start));
  const size_t last = before.find_last_not_of(": ");
  // With no wording of its own, a diagnostic is known by its place, as in a.cu:3:1: or a.cu(3):.
  const bool has_place =
      last != std::string::npos && contains("0123456789)", before.substr(last, 1));
  if (pattern.text[0] == ':' && !has_place) return false;
  found.values = names_in_error(without_colours(around.substr(has_place ? at : line_start)));
  found.words = "error ... " + value_named(found.values, "whole");
  return !found.values.empty();
}

}  // namespace

Scanner::Scanner() : nodes_(1) {
  const std::vector<Pattern>& patterns = grammars().patterns;
  for (size_t index = 0; index < patterns.size(); ++index) {
    const std::string& word = patterns[index].words[0];
    size_t node = 0;
    for (const char c : word) {
      uint16_t& next = nodes_[node].next[letter_of(c)];
      if (next == 0) next = static_cast<uint16_t>(nodes_.size());
      node = next;
      if (node == nodes_.size()) nodes_.emplace_back();
    }
    const std::string& text = patterns[index].text;
    nodes_[node].keys.push_back({index, contains(text, " " + word), contains(text, word + " ")});
    // Words such as "torch" stand on each line of some logs, and the facts near the start.
    const bool is_fact = grammars().meanings[patterns[index].grammar][0].role == Role::Fact;
    looks_left_.push_back(is_fact || patterns[index].names == Names::All ? kMostLooksForAFact
                                                                         : SIZE_MAX);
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
  if (dropped_ == 0 && scanned_ == 0) note_context(held_);
  if (scanned_text_.is_blank)
    scanned_text_.is_blank = held_.find_first_not_of(" \t\r\n") == std::string::npos;
  traceback_reader_.read(held_, scanned_, end, dropped_);
  for (size_t at = scanned_; at < end; ++at) {
    size_t node = 0;
    for (size_t last = at; last < held_.size(); ++last) {
      node = nodes_[node].next[letter_of(held_[last])];
      if (node == 0) break;
      for (const Key& key : nodes_[node].keys) {
        // Many key words stand within a flag or a path on each line.
        const bool stands_alone = (!key.has_blank_after || may_be_blank(held_[last + 1])) &&
                                  (!key.has_blank_before || at == 0 || may_be_blank(held_[at - 1]));
        if (stands_alone && looks_left_[key.pattern] != 0) look_at(key.pattern, at);
      }
    }
  }
  scanned_ = end;
}

void Scanner::note_context(const std::string& text) {
  if (contains(text, ":\\") || contains(text, ".dll")) scanned_text_.is_from_windows = true;
  const std::string plain = lower(text.substr(0, kSmallText));
  if (speaks_of_gpu(plain) || contains(plain, ".cu")) scanned_text_.speaks_of_gpu = true;
  for (const FrameworkRow& row : framework_table()) {
    if (contains(plain, row.name)) add_unique(scanned_text_.frameworks, row.name);
  }
}

void Scanner::look_at(size_t index, size_t position) {
  const Pattern& pattern = grammars().patterns[index];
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
  if (seen_.size() == kMostRemembered) seen_.clear();
  if (!seen_.emplace(index, line.substr(near - line_start, 200), at - near).second) return;

  const std::string before = flattened(around.substr(0, at));
  std::optional<Match> found = match(pattern, before + flattened(around.substr(at)), before.size());
  if (!found || !look_up_names(pattern, around, at, *found)) return;
  const Meaning* meaning = meaning_of_match(pattern, found->values);
  if (meaning == nullptr) return;
  FoundMessage message{meaning,         found->values,
                       found->words,    dropped_ + start + line_start,
                       pattern.grammar, line.size() >= kLongLine};
  Values& values = message.values;
  for (auto& [name, value] : values) value = without_private_parts(value);
  // Where several majors would do, none of them is the one that is wanted.
  if (values.count("library") + values.count("other") == 2 && contains(values["library"], ".so."))
    values["library"] = values["library"].substr(0, values["library"].find(".so.")) + ".so.*";
  if (values.count("gpu") != 0) values["gpu"] = flattened(line.substr(at - line_start, 60));
  values.insert(meaning->implied.begin(), meaning->implied.end());
  message.lead = std::string(line.substr(0, at - line_start)) + found->words;
  message.is_error = calls_it_an_error(message.lead);
  message.is_about_a_host = pattern.source == "CONTAINERS";
  if (values.count("symbol") != 0)
    message.file = file_that_needs(flattened(line), values["symbol"]);
  keep(message, index, around);
}

void Scanner::keep(FoundMessage message, size_t index, std::string_view around) {
  const Meaning* meaning = message.meaning;
  // One more of a message that has no values would tell nothing new.
  if (grammars().meanings[message.rank].size() == 1 && message.values.empty())
    looks_left_[index] = std::min(looks_left_[index], kMostOfAMeaning);
  FoundMessage* known = first_of(scanned_text_.messages, [&](const FoundMessage& earlier) {
    return earlier.meaning == meaning && earlier.values == message.values &&
           earlier.file == message.file && meaning->role != Role::Noise &&
           (meaning->role != Role::Echo || earlier.words == message.words);
  });
  if (known != nullptr) {
    if (!is_second_pass_) known->last_line_start = message.line_start;
    known->is_error = known->is_error || message.is_error;
    return;
  }
  if (++counts_[meaning] >
      kMostOfAMeaning * (meaning->role == Role::Fact || meaning->role == Role::Noise ? 8 : 1))
    return;
  if (meaning->role != Role::Fact) note_context(std::string(around));
  message.last_line_start = message.line_start;
  scanned_text_.messages.push_back(std::move(message));
}

ScannedText Scanner::finish() {
  decoder_.finish(held_);
  scan(held_.size());
  scanned_text_.traceback = traceback_reader_.traceback();
  const auto is_cause = [](const FoundMessage& each) {
    return each.meaning->role == Role::Cause || each.meaning->role == Role::Noise;
  };
  if (dropped_ == 0 && !any_of(scanned_text_.messages, is_cause)) {
    is_second_pass_ = true;
    dropped_ = held_.size() + 1;
    held_ = unwrapped(held_);
    scanned_ = 0;
    scan(held_.size());
  }
  // Of the grammars that fit one line, the first of the first role speaks for it.
  std::vector<FoundMessage>& messages = scanned_text_.messages;
  const std::vector<FoundMessage> all = messages;
  erase_if(messages, [&](const FoundMessage& each) {
    return each.meaning->role != Role::Fact && any_of(all, [&](const FoundMessage& other) {
             return other.line_start == each.line_start && other.meaning->role != Role::Fact &&
                    std::make_pair(other.meaning->role, other.rank) <
                        std::make_pair(each.meaning->role, each.rank) &&
                    (other.meaning->role != Role::Noise || !each.is_on_a_long_line ||
                     each.values.count("library") != 0);
           });
  });
  return scanned_text_;
}

}  // namespace gpustack
