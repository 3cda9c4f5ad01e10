#pragma once

#include <string>

#include "base/text.h"

namespace gpustack {

/// Lines of `key=value`, in order; a key may repeat. The format of requests and caches.
class Record {
 public:
  Record() = default;
  /// Lines with no `=` are skipped.
  explicit Record(std::string_view text);

  void add(const std::string& key, const std::string& value);
  /// The last value of `key`; empty if it has none.
  [[nodiscard]] std::string get(const std::string& key) const;
  [[nodiscard]] Strings all(const std::string& key) const;
  /// The values of `key`, each read as a CMake list.
  [[nodiscard]] Strings list(const std::string& key) const;
  [[nodiscard]] bool flag(const std::string& key) const { return get(key) == "1"; }
  [[nodiscard]] Record without(const std::string& key_prefix) const;
  [[nodiscard]] std::string str() const;

 private:
  Strings keys_;
  Strings values_;
};

}  // namespace gpustack
