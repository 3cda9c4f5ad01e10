#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "doctor/explain/grammar.h"
#include "doctor/explain/log_decoder.h"

namespace gpustack {

/// A message that was recognised.
struct Sighting {
  const Symptom* symptom = nullptr;
  Values values;
  std::string words;               ///< Those that matched, which alone may be quoted.
  uint64_t line_start = 0;         ///< Its place in the whole text.
  size_t rank = 0;                 ///< Its grammar's place in messages.txt.
  bool is_on_a_long_line = false;  ///< Such a line may hold messages that are unrelated.
};

struct Reading {
  std::vector<Sighting> sightings;  ///< In the text's order, without repeats.
  Strings frameworks;               ///< Those whose files it names.
  bool is_blank = true;
  bool is_from_windows = false;
};

/// Finds the known messages in a text of any length, which it is given piece by piece.
class Scanner {
 public:
  Scanner();
  void feed(std::string_view piece);
  Reading finish();

 private:
  void scan(size_t end);
  void look_at(size_t index, size_t position);
  void note_surroundings(const std::string& text);

  /// The longest word of some patterns.
  struct Key {
    std::string_view word;
    bool has_blank_before;
    bool has_blank_after;
    std::vector<size_t> patterns;
  };

  std::vector<std::vector<Key>> by_start_;  ///< By the hash of the key word's start.
  std::vector<uint8_t> has_start_;
  std::vector<size_t> looks_left_;  ///< For each pattern.
  LogDecoder decoder_;
  std::string held_;
  size_t scanned_ = 0;    ///< Within `held_`.
  uint64_t dropped_ = 0;  ///< What came before `held_`.
  std::unordered_set<size_t> seen_;
  std::map<const Symptom*, size_t> counts_;
  Reading reading_;
};

}  // namespace gpustack
