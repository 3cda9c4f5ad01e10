#include "base/record.h"

namespace gpustack {

Record::Record(std::string_view text) {
  // CMake writes text files with CRLF on Windows.
  for (const std::string& line : split(replace_all(text, "\r\n", "\n"), "\n")) {
    const size_t equals = line.find('=');
    if (equals != std::string::npos)
      add(line.substr(0, equals), decode_line(line.substr(equals + 1)));
  }
}

void Record::add(std::string_view key, const std::string& value) {
  keys_.emplace_back(key);
  values_.push_back(value);
}

std::string Record::get(std::string_view key) const {
  const Strings values = all(key);
  return values.empty() ? "" : values.back();
}

Strings Record::all(std::string_view key) const {
  accept(key);
  Strings values;
  for (size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i] == key) values.push_back(values_[i]);
  }
  return values;
}

Strings Record::list(std::string_view key) const { return split_list(join(all(key), ";"), ";"); }

Record Record::without(std::string_view key_prefix) const {
  Record rest;
  for (size_t i = 0; i < keys_.size(); ++i) {
    if (!starts_with(keys_[i], key_prefix)) rest.add(keys_[i], values_[i]);
  }
  return rest;
}

Strings Record::unread_keys() const {
  Strings keys;
  for (const std::string& key : keys_) {
    if (asked_.count(key) == 0) keys.push_back(key);
  }
  return keys;
}

std::string Record::str() const {
  std::string text;
  for (size_t i = 0; i < keys_.size(); ++i) text += keys_[i] + "=" + encode_line(values_[i]) + "\n";
  return text;
}

}  // namespace gpustack
