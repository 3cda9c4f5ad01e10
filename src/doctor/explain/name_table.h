#pragma once

#include <string>
#include <vector>

#include "base/text.h"
#include "base/version.h"

// data/names, which ci/refresh makes from the real headers.
namespace gpustack {

/// One of the files.
struct NameTable {
  std::string title;              ///< "CUDA" or "cuDNN".
  std::string key;                ///< Its key among the releases of the evidence.
  std::vector<Version> releases;  ///< Those whose headers were read, oldest first.

  /// The release that was read before this one, or after it; unknown if there is none.
  [[nodiscard]] Version before(const Version& release) const;
  [[nodiscard]] Version after(const Version& release) const;
};

/// The releases in a row that all declare a name.
struct NameHistory {
  const NameTable* table = nullptr;
  Version first;
  Version last;
  std::vector<Version> changes;  ///< The first releases that refuse a call in the earlier form.

  [[nodiscard]] bool is_removed() const { return table->after(last).known(); }
};

const std::vector<NameTable>& name_tables();

/// Oldest first; more than one if it came back. A member is written type::member.
std::vector<NameHistory> history_of(const std::string& name);

/// By its prefix or its namespace, whether or not any release declares it.
bool looks_like_nvidias(const std::string& name);

}  // namespace gpustack
