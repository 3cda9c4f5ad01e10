#include "doctor/explain/log_decoder.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace gpustack {
namespace {

constexpr std::string_view kDockerStart = R"({"log":")";

/// No message has a character that takes two units, so each half becomes U+FFFD.
void append_unit(unsigned unit, std::string& text) {
  if (unit >= 0xD800 && unit < 0xE000) unit = 0xFFFD;
  if (unit >= 0x800) text += static_cast<char>(0xE0U | unit >> 12U);
  if (unit >= 0x80)
    text += static_cast<char>(unit >= 0x800 ? 0x80U | (unit >> 6U & 0x3FU) : 0xC0U | unit >> 6U);
  text += static_cast<char>(unit >= 0x80 ? 0x80U | (unit & 0x3FU) : unit);
}

/// `rest` starts with a backslash. Returns the length of what it has read.
size_t append_escape(std::string_view rest, std::string& text) {
  constexpr std::string_view kLetters = "nrtbf\"\\/";
  constexpr std::string_view kMeanings = "\n\r\t\b\f\"\\/";
  unsigned unit = 0;
  if (rest.size() >= 6 && rest[1] == 'u' &&
      std::from_chars(rest.data() + 2, rest.data() + 6, unit, 16).ptr == rest.data() + 6) {
    if (unit != 0) append_unit(unit, text);
    return 6;
  }
  const size_t letter = rest.size() > 1 ? kLetters.find(rest[1]) : std::string_view::npos;
  text += letter == std::string_view::npos ? '\\' : kMeanings[letter];
  return letter == std::string_view::npos ? 1 : 2;
}

}  // namespace

void LogDecoder::decode(std::string_view piece, std::string& text) {
  bytes_ += piece;
  if (encoding_ == Encoding::Unknown && bytes_.size() < 3) return;
  decode_bytes();
  decode_json(kDockerStart.size(), text);
}

void LogDecoder::finish(std::string& text) {
  decode_bytes();
  decode_json(0, text);
}

void LogDecoder::decode_bytes() {
  if (encoding_ == Encoding::Unknown) {
    encoding_ = starts_with(bytes_, "\xFF\xFE")   ? Encoding::LittleEndian
                : starts_with(bytes_, "\xFE\xFF") ? Encoding::BigEndian
                                                  : Encoding::Bytes;
    bytes_.erase(0, encoding_ != Encoding::Bytes ? 2 : starts_with(bytes_, "\xEF\xBB\xBF") ? 3 : 0);
  }
  const size_t before = utf8_.size();
  if (encoding_ == Encoding::Bytes) {
    utf8_ += bytes_;
    bytes_.clear();
  }
  const size_t high = encoding_ == Encoding::LittleEndian ? 1 : 0;
  const auto byte = [&](size_t at) -> unsigned { return static_cast<unsigned char>(bytes_[at]); };
  size_t at = 0;
  for (; at + 1 < bytes_.size(); at += 2)
    append_unit(byte(at + high) << 8U | byte(at + 1 - high), utf8_);
  bytes_.erase(0, at);
  // ONNX Runtime on Windows puts a zero after each letter, among other programs' plain lines.
  if (utf8_.find('\0', before) != std::string_view::npos)
    utf8_.erase(std::remove(utf8_.begin(), utf8_.end(), '\0'), utf8_.end());
}

void LogDecoder::decode_json(size_t keep, std::string& text) {
  std::string_view rest = utf8_;
  while (rest.size() > keep) {
    const size_t special = place_ == Place::Plain        ? rest.find('{')
                           : place_ == Place::DockerTail ? rest.find('\n')
                                                         : rest.find_first_of("\\\"\n");
    const size_t ordinary = std::min(special, rest.size());
    if (place_ != Place::DockerTail) text += rest.substr(0, ordinary);
    rest.remove_prefix(ordinary == 0 ? decode_one(rest, text) : ordinary);
  }
  utf8_.erase(0, utf8_.size() - rest.size());
}

/// `rest` starts with a character that has a meaning here. Returns the length of what it has read.
size_t LogDecoder::decode_one(std::string_view rest, std::string& text) {
  if (starts_with(rest, kDockerStart)) {
    place_ = Place::DockerText;
    return kDockerStart.size();
  }
  if (rest[0] == '\\') return append_escape(rest, text);
  if (rest[0] == '{') {
    if (starts_with(rest, "{\"")) place_ = Place::Json;
    text += '{';
  } else if (rest[0] == '\n') {
    // Docker's text has its own line ends, and a long line goes on in the next record.
    if (place_ != Place::DockerTail) text += '\n';
    place_ = Place::Plain;
  } else if (place_ == Place::DockerText) {
    place_ = Place::DockerTail;
  } else {
    text += ' ';  // A quote, which parts a message from the other fields.
  }
  return 1;
}

}  // namespace gpustack
