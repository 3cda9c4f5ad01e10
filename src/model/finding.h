#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/text.h"

namespace gpustack {

enum class Severity : uint8_t { Note, Warning, Error };

const char* severity_name(Severity severity);

/// What a finding is about, which decides how much it weighs at configure time.
enum class Subject : uint8_t {
  Build,       ///< The build, or a declared target.
  Compiler,    ///< Matters only once CUDA is enabled.
  Loading,     ///< Running the result in this shell.
  LocalGpu,    ///< This machine's own driver or GPU.
  NoLocalGpu,  ///< This machine has none.
};

struct Detail {
  std::string label;
  std::string text;
};

struct Finding {
  std::string id;
  Severity severity = Severity::Error;
  std::string message;  ///< Stands alone.
  std::string fix;
  Subject subject = Subject::Build;
  std::vector<Detail> details;
  bool waived = false;

  /// Adds a line of evidence, unless `text` is empty.
  Finding& with(const std::string& label, const std::string& text);
  Finding& about(Subject what);
};

/// What rules conclude.
struct Verdict {
  std::vector<Finding> findings;
  Strings not_checked;

  Finding& add(const std::string& id, Severity severity, const std::string& message,
               const std::string& fix);
  Finding& error(const std::string& id, const std::string& message, const std::string& fix);
  Finding& warning(const std::string& id, const std::string& message, const std::string& fix);
  void merge(const Verdict& other);
  /// Makes one finding of those with this id that have the same fix.
  void fold(const std::string& id);
  [[nodiscard]] size_t count(Severity severity) const;
  [[nodiscard]] bool has_error() const { return count(Severity::Error) > 0; }
};

/// Every id. docs/findings.md explains each.
Strings finding_ids();
/// False where there is nothing to go on with.
bool can_be_waived(const std::string& id);

}  // namespace gpustack
