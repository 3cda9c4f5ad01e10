#pragma once

#include <array>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "doctor/explain/grammar.h"
#include "doctor/explain/log_decoder.h"
#include "doctor/explain/traceback.h"

namespace gpustack {

/// A message that was recognised.
struct FoundMessage {
  const Meaning* meaning = nullptr;
  Values values;
  std::string words;               ///< Those that matched, which alone may be quoted.
  uint64_t line_start = 0;         ///< Its place in the whole text.
  size_t rank = 0;                 ///< Its grammar's place in messages.txt.
  bool is_on_a_long_line = false;  ///< Such a line may hold messages that are unrelated.
  bool is_error = false;           ///< Its line calls it one, and no warning.
  bool is_about_a_host = false;    ///< A container's engine printed it.
  /// For a symbol, the file that needs it: from its package's directory on, or only its name.
  std::string file{};
  std::string lead{};            ///< Its line up to its end. It may hold secrets.
  uint64_t last_line_start = 0;  ///< Of its last repeat.
};

struct ScannedText {
  std::vector<FoundMessage> messages;  ///< In the text's order, without repeats.
  Strings frameworks;                  ///< Those whose files it names.
  Traceback traceback;
  bool speaks_of_gpu = false;
  bool is_blank = true;
  bool is_from_windows = false;
};

/// Finds the known messages in a text of any length, which it is given piece by piece.
class Scanner {
 public:
  Scanner();
  void feed(std::string_view piece);
  ScannedText finish();

 private:
  void scan(size_t end);
  void look_at(size_t index, size_t position);
  void keep(FoundMessage message, size_t index, std::string_view around);
  void note_context(const std::string& text);

  /// A pattern, as it stands around its longest word.
  struct Key {
    size_t pattern;
    bool has_blank_before;
    bool has_blank_after;
  };

  /// The longest words form a tree of letters, whose root is node 0.
  struct Node {
    std::array<uint16_t, 128> next{};
    std::vector<Key> keys;  ///< Those whose word ends here.
  };

  std::vector<Node> nodes_;
  std::vector<size_t> looks_left_;  ///< For each pattern.
  LogDecoder decoder_;
  TracebackReader traceback_reader_;
  std::string held_;
  bool is_second_pass_ = false;  ///< The text is read again, as one line.
  size_t scanned_ = 0;           ///< Within `held_`.
  uint64_t dropped_ = 0;         ///< What came before `held_`.
  /// A pattern, a piece of a line that it was tried on, and the place in that piece.
  std::set<std::tuple<size_t, std::string, size_t>> seen_;
  std::map<const Meaning*, size_t> counts_;
  ScannedText scanned_text_;
};

}  // namespace gpustack
