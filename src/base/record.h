#pragma once

#include <set>
#include <string>

#include "base/text.h"

namespace gpustack {

/// Lines of `key=value`, in order; a key may repeat. The format of requests and caches.
class Record {
 public:
  Record() = default;
  /// Lines with no `=` are skipped.
  explicit Record(std::string_view text);

  void add(std::string_view key, const std::string& value);
  /// The last value of `key`; empty if it has none.
  [[nodiscard]] std::string get(std::string_view key) const;
  [[nodiscard]] Strings all(std::string_view key) const;
  /// The values of `key`, each read as a CMake list.
  [[nodiscard]] Strings list(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const { return has({"1", "TRUE"}, get(key)); }
  [[nodiscard]] Record without(std::string_view key_prefix) const;
  /// Counts `key` as read.
  void accept(std::string_view key) const { asked_.emplace(key); }
  /// Those that nobody has asked for.
  [[nodiscard]] Strings unread_keys() const;
  [[nodiscard]] std::string str() const;
  [[nodiscard]] bool empty() const { return keys_.empty(); }

 private:
  Strings keys_;
  Strings values_;
  mutable std::set<std::string> asked_;
};

}  // namespace gpustack
