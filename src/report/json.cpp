#include "report/json.h"

namespace gpustack {
namespace {

/// The length of the valid UTF-8 sequence that `text` starts with, or 0.
size_t utf8_length(std::string_view text) {
  const auto byte = [&](size_t i) {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
  };
  const unsigned first = byte(0);
  if (first < 0x80) return 1;
  if (first < 0xC2 || first > 0xF4) return 0;
  const size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  // These limits rule out overlong forms, surrogates and values past U+10FFFF.
  const unsigned lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
  const unsigned highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < lowest || byte(1) > highest) return 0;
  for (size_t i = 2; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return 0;
  }
  return length;
}

}  // namespace

Json Json::string(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string quoted = "\"";
  while (!text.empty()) {
    const auto c = static_cast<unsigned char>(text[0]);
    const size_t length = utf8_length(text);
    if (length == 0) {
      quoted += "\\ufffd";
    } else if (c < ' ') {
      quoted.append("\\u00").append(1, kHex[c >> 4U]).append(1, kHex[c & 0xFU]);
    } else {
      quoted.append(c == '"' || c == '\\' ? "\\" : "").append(text.substr(0, length));
    }
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return {quoted + "\"", ""};
}

Json& Json::push(const Json& value) {
  members_.push_back(value.str());
  return *this;
}

Json& Json::set(std::string_view key, const Json& value) {
  members_.push_back(string(key).str() + ": " + value.str());
  return *this;
}

Json& Json::set(std::string_view key, const std::string& text) {
  return set(key, text.empty() ? null() : string(text));
}

std::string Json::str() const {
  if (members_.empty()) return open_ + close_;
  return open_ + replace_all("\n" + join(members_, ",\n"), "\n", "\n  ") + "\n" + close_;
}

}  // namespace gpustack
