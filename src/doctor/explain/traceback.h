#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"

namespace gpustack {

/// What a text shows of a Python program. Its paths are never printed.
struct Traceback {
  /// The packages whose files it names, as in /venv/lib/python3.12/site-packages/torch. The one
  /// that was named last comes last.
  Strings packages;
  std::string exception;     ///< The last one's class; empty if there is none.
  uint64_t chain_start = 0;  ///< The line of the first exception of those that led to that one.
  std::string raised_in;     ///< The package of the last frame; empty for the user's own code.
  bool has_frames = false;
  bool speaks_of_gpu = false;  ///< The last exception's own words do.
};

/// Reads a text of any length, piece by piece.
class TracebackReader {
 public:
  /// Reads what starts from `start` to `end`. `offset` is the place of `text` in the whole.
  void read(std::string_view text, size_t start, size_t end, uint64_t offset);
  [[nodiscard]] const Traceback& traceback() const { return traceback_; }

 private:
  void note_package(std::string_view text, size_t at);
  void note_exception(std::string_view text, size_t at, uint64_t offset);

  Traceback traceback_;
  std::string last_frame_;
  bool is_chained_ = false;
};

/// Whether the words hold "CUDA", "GPU" or the name of one of NVIDIA's libraries, in any case.
bool speaks_of_gpu(std::string_view words);

}  // namespace gpustack
