#pragma once

#include <string>
#include <vector>

#include "base/text.h"
#include "base/version.h"

namespace gpustack {

/// A JSON value, built from the inside out.
class Json {
 public:
  static Json object() { return {"{", "}"}; }
  static Json array() { return {"[", "]"}; }
  static Json null() { return {"null", ""}; }
  static Json boolean(bool value) { return {value ? "true" : "false", ""}; }
  static Json number(int value) { return {std::to_string(value), ""}; }
  /// `text` must be a number, true or false.
  static Json word(const std::string& text) { return {text, ""}; }
  /// Bytes that are not UTF-8 become U+FFFD.
  static Json string(std::string_view text);
  static Json strings(const Strings& list) { return array(list, string); }
  /// With what `convert` makes of each item.
  template <typename Items, typename Convert>
  static Json array(const Items& items, Convert convert) {
    Json result = array();
    for (const auto& item : items) result.push(convert(item));
    return result;
  }

  Json& push(const Json& value);
  Json& set(std::string_view key, const Json& value);
  /// Empty text and an unknown version become null.
  Json& set(std::string_view key, const std::string& text);
  Json& set(std::string_view key, const Version& version) { return set(key, version.str()); }

  [[nodiscard]] std::string str() const;

 private:
  Json(std::string open, const char* close) : open_(std::move(open)), close_(close) {}

  std::string open_;
  const char* close_;
  Strings members_;
};

}  // namespace gpustack
