#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/text.h"
#include "model/finding_table.h"
#include "model/fix.h"
#include "model/gap.h"

namespace gpustack {

/// What a finding is about, which decides how much it weighs at configure time.
enum class Subject : uint8_t {
  Build,       ///< The build, or a declared target.
  Compiler,    ///< Matters only once CUDA is enabled.
  Loading,     ///< Running the result in this shell.
  LocalGpu,    ///< This machine's own driver or GPU.
  NoLocalGpu,  ///< This machine has none.
};

/// What became of the thing that a finding is about.
enum class Standing : uint8_t {
  InUse,
  PassedOver,  ///< Another copy was taken.
  LeftOut,     ///< It is an optional library.
};

struct Detail {
  std::string label;
  std::string text;
};

struct Finding {
  Id id = Id::OptionInvalid;
  Severity severity = Severity::Error;
  std::string message;  ///< Stands alone.
  Fix fix;
  Subject subject = Subject::Build;
  Standing standing = Standing::InUse;
  std::vector<Detail> details{};
  std::string cause{};  ///< Findings with the same key are shown as one.
  std::string
      explained_by{};  ///< The `cause` of a finding that this one follows, unless that is waived.
  std::vector<Fix> other_fixes{};  ///< To try in turn, if `fix` turns out not to work.
  bool is_root = false;            ///< It speaks for those that it explains, however light it is.
  bool is_only_possible = false;   ///< What it reports may never be reached: a warning at most.
  bool mends_in_place = false;     ///< The fix repairs this copy, so no other need be offered.
  bool confirmed = true;           ///< False for a cause that only a message suggests.
  bool waived = false;
  size_t targets = 0;       ///< If it is about a group of targets: its number, counted from 1.
  bool is_absence = false;  ///< The machine lacks something that nobody named.

  /// Adds a line of evidence, unless `text` is empty.
  Finding& with(std::string_view label, const std::string& text);
  Finding& about(Subject what);
  Finding& as(Severity level);
  /// A warning where the failure is not certain.
  Finding& error_if(bool is_certain) {
    return as(is_certain ? Severity::Error : Severity::Warning);
  }
  Finding& caused_by(const std::string& key);
  /// Its severity, as far as it is sure to matter.
  [[nodiscard]] Severity weight() const {
    return is_only_possible && severity == Severity::Error ? Severity::Warning : severity;
  }
};

/// What rules conclude.
struct Verdict {
  std::vector<Finding> findings;
  Strings not_checked;
  Strings unexamined;  ///< Those of `not_checked` that could hide an error in the files.

  /// With the severity of its row.
  Finding& add(Id id, const std::string& message, const Fix& fix);
  Finding& add(const Finding& finding);
  void add(const Gaps& gaps);
  void leave_unexamined(const std::string& what);
  void merge(const Verdict& other);
  /// For what holds only on a path that the user may never take.
  void merge_as_possible(Verdict other);
  /// If there is an error `cause`, marks the `effects`, or with none all the rest, as its doing.
  void blame(Id cause, const std::vector<Id>& effects = {});
  [[nodiscard]] size_t count(Severity severity) const;
  [[nodiscard]] bool has_error() const { return count(Severity::Error) > 0; }
};

}  // namespace gpustack
