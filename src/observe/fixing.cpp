#include "observe/fixing.h"

#include "base/paths.h"

namespace gpustack {
namespace {

std::string value_after(const Step& step, const System& system) {
  const std::string old = step.kind == Step::Kind::Set ? "" : system.env(step.target);
  const char* separator = system.is_windows() ? ";" : ":";
  if (step.kind != Step::Kind::TakeOut) {
    const std::string entries = join(step.values, separator);
    return (system.is_windows() ? replace_all(entries, "/", "\\") : entries) +
           (old.empty() ? "" : separator + old);
  }
  Strings entries = split(old, system.is_windows()           ? ";"
                               : step.target == "LD_PRELOAD" ? ": "
                                                             : ":;");
  erase_if(entries, [&](const std::string& entry) {
    return normalize_path(system.plain_path(entry)) == normalize_path(step.values[0]);
  });
  return join(entries, separator);
}

/// A report never holds a variable's old entries, so where any are kept, the shell has to add them.
void change_variable(Step& step, bool windows, System& system) {
  const std::string value = value_after(step, system);
  const bool is_all_new =
      step.kind == Step::Kind::Set || value.empty() || system.env(step.target).empty();
  system.set_variable(step.target, value);
  step.words = !is_all_new
                   ? Strings{windows ? "Invoke-Expression" : "eval", Fix(step, windows).text()}
               : windows ? Strings{"Set-Item", "Env:" + step.target, value}
                         : Strings{"export", step.target + "=" + value};
}

}  // namespace

bool apply(Fix& fix, System& system) {
  bool is_shown = true;
  for (Step& step : fix.steps) {
    switch (step.kind) {
      case Step::Kind::Set:
      case Step::Kind::PutFirst:
      case Step::Kind::TakeOut: change_variable(step, fix.windows, system); break;
      case Step::Kind::Unset: system.set_variable(step.target, std::nullopt); break;
      case Step::Kind::Link: system.add_link(step.target, step.values[0]); break;
      case Step::Kind::AddLine: system.add_text(step.target, step.values[0] + "\n"); break;
      default: is_shown = false;
    }
  }
  return is_shown;
}

void spell_out_fixes(const System& system, Verdict& verdict) {
  for (Finding& finding : verdict.findings) {
    System changed = system;
    apply(finding.fix, changed);
  }
}

}  // namespace gpustack
