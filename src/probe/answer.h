#pragma once

#include <string>

#include "probe/bundle.h"
#include "probe/survey.h"
#include "system/system.h"

namespace gpustack {

struct Answer {
  std::string code;     ///< CMake code that fills the record which the variable `answer` names.
  std::string report;   ///< JSON, if the question has one.
  std::string promise;  ///< With that report, for gpustack_verify.

  Answer& set(const std::string& field, const std::string& value);
  Answer& set_flag(const std::string& field, bool value) { return set(field, value ? "1" : "0"); }
  Answer& set_list(const std::string& field, const Strings& items) {
    return set(field, join(items, ";"));
  }
  /// Texts may hold semicolons and brackets, so each has a field of its own, and `field` lists
  /// those.
  Answer& set_texts(const std::string& field, const Strings& texts);
  /// Sets <field>_names and <field>_paths.
  Answer& set_files(const std::string& field, const std::vector<RuntimeFile>& files);
  /// Sets errors, warnings and notes.
  Answer& set_findings(const Verdict& verdict);
};

/// A CMake list cannot hold a path with a lone bracket. `places` has a link to each such directory,
/// which takes the place of its real path.
std::string with_listable_paths(const System& system, std::string code, const std::string& places);

Answer survey_answer(const Survey& survey);
Answer bundle_answer(const Bundle& bundle);

}  // namespace gpustack
