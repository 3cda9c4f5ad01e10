#include "model/fix.h"

#include "base/paths.h"

namespace gpustack {
namespace {

/// For the inside of PowerShell's double quotes, which curly ones end too.
std::string escaped(std::string text) {
  for (const std::string special : {"`", "$", "\"", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E"})
    text = replace_all(text, special, "`" + special);
  return text;
}

std::string powershell_quote(const std::string& word) {
  // It splits an option at a dot or a colon. A path has quotes, so that a variable can stand in it.
  const std::string plain = std::string("abcdefghijklmnopqrstuvwxyz0123456789-_") +
                            (starts_with(word, "-") || is_absolute(word) ? "" : "=+.:/");
  const bool is_plain = !word.empty() && lower(word).find_first_not_of(plain) == std::string::npos;
  return is_plain ? word : "\"" + escaped(word) + "\"";
}

std::string for_powershell(const Step& step) {
  const std::string variable = "$env:" + step.target;
  const std::string entries = escaped(replace_all(join(step.values, ";"), "/", "\\"));
  if (step.kind == Step::Kind::Unset) return variable + " = $null";
  if (step.kind == Step::Kind::PutFirst)
    return variable + " = \"" + entries + ";" + variable + "\"";
  if (step.kind == Step::Kind::Set) return variable + " = \"" + entries + "\"";
  if (step.kind == Step::Kind::TakeOut) {
    return variable + " = (" + variable +
           R"( -split ";" | Where-Object { $_.Replace("/", "\").TrimEnd("\") -ne ")" + entries +
           R"(" }) -join ";")";
  }
  const Strings words = mapped(step.words, powershell_quote);
  return (words[0] == step.words[0] ? "" : "& ") + join(words, " ");
}

std::string for_sh(const Step& step) {
  const std::string& variable = step.target;
  if (step.kind == Step::Kind::Set) return "export " + variable + "=" + shell_quote(step.values[0]);
  if (step.kind == Step::Kind::PutFirst) {
    return "export " + variable + "=" + shell_quote(join(step.values, ":")) + "${" + variable +
           ":+:$" + variable + "}";
  }
  if (step.kind == Step::Kind::TakeOut) {
    // The loader takes two separators in each variable, and ignores a slash at an entry's end.
    const std::string separators = variable == "LD_PRELOAD" ? "': '" : "':;'";
    return "export " + variable + R"sh(="$(printf %s "$)sh" + variable + "\" | tr " + separators +
           R"sh( '\n\n' | sed 's,\([^/]\)/*$,\1,' | grep -vxF -e )sh" +
           shell_quote(step.values[0]) + " | paste -sd:)\"";
  }
  return join(mapped(step.words, shell_quote), " ");
}

}  // namespace

std::string Fix::text() const {
  if (!prose.empty()) return prose;
  const Strings commands = mapped(steps, windows ? for_powershell : for_sh);
  return join(commands, windows ? "; " : " && ");  // The PowerShell in Windows has no &&.
}

Fix in_turn(const std::vector<Fix>& fixes) {
  Fix all;
  for (const Fix& fix : fixes) {
    if (fix.windows) all.windows = true;
    for (const Step& step : fix.steps) {
      if (!has(all.steps, step)) all.steps.push_back(step);
    }
  }
  return all;
}

}  // namespace gpustack
