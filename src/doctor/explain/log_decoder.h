#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gpustack {

/// Gives back what a program printed, from a log that is given piece by piece. It reads UTF-8,
/// UTF-16 with its byte order mark, and lines of JSON such as Docker's.
class LogDecoder {
 public:
  /// Appends to `text`. The last few bytes may wait for the next piece.
  void decode(std::string_view piece, std::string& text);
  void finish(std::string& text);

 private:
  enum class Encoding : uint8_t { Unknown, Bytes, LittleEndian, BigEndian };
  enum class Place : uint8_t { Plain, Json, DockerText, DockerTail };

  void decode_bytes();
  void decode_json(size_t keep, std::string& text);
  size_t decode_one(std::string_view rest, std::string& text);

  std::string bytes_;
  std::string utf8_;
  Encoding encoding_ = Encoding::Unknown;
  Place place_ = Place::Plain;
};

}  // namespace gpustack
