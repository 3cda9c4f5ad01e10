#include "rules/nvcc_flags.h"

namespace gpustack {
namespace {

constexpr const char* kSeparators = " \t\n;,=[]\"'\\>";

size_t end_of_expression(const std::string& text, size_t start) {
  size_t depth = 0;
  for (size_t at = start; at < text.size(); ++at) {
    if (text.compare(at, 2, "$<") == 0) ++depth;
    if (text[at] == '>' && --depth == 0) return at + 1;
  }
  return text.size();
}

/// Keeps what holds for every CUDA file, and drops the other generator expressions.
std::string without_expressions(std::string text, bool& has_hidden) {
  for (const char* always : {"$<$<COMPILE_LANGUAGE:CUDA>:", "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:",
                             "$<BUILD_INTERFACE:", "SHELL:"})
    text = replace_all(text, always, " ");
  text = replace_all(replace_all(text, "$<COMMA>", ","), "$<SEMICOLON>", ";");
  for (size_t at = text.find("$<"); at != std::string::npos; at = text.find("$<", at)) {
    const size_t length = end_of_expression(text, at) - at;
    const std::string expression = text.substr(at, length);
    if (contains(expression, "sm_") || contains(expression, "compute_") ||
        contains(expression, "-arch") || ends_with(text.substr(0, at), "_"))
      has_hidden = true;
    text.replace(at, length, " ");
  }
  return text;
}

}  // namespace

bool is_off(const std::string& value) {
  return has({"OFF", "FALSE", "NO", "N", "0"}, upper(value));
}

Strings words_of_flags(const std::string& flags) {
  bool has_hidden = false;
  return split_list(without_expressions(flags, has_hidden), kSeparators);
}

FlagArchitectures architectures_in_flags(const std::string& flags) {
  FlagArchitectures found;
  const Strings words = split_list(without_expressions(flags, found.has_hidden), kSeparators);
  const auto is_one_of = [&](size_t index, const Strings& names) {
    return index < words.size() && has(names, words[index]);
  };
  const auto is_code = [&](size_t index) {
    return index < words.size() && !ends_with(words[index], "_") &&
           (starts_with(words[index], "sm_") || starts_with(words[index], "compute_") ||
            starts_with(words[index], "lto_"));
  };
  const bool names_code = has(words, "-code") || has(words, "--gpu-code");
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_one_of(i, {"code", "-code", "--gpu-code", "--cuda-gpu-arch", "--offload-arch"})) {
      while (is_code(i + 1)) add_unique(found.entries, replace_all(words[++i], "lto_", "sm_"));
    } else if (is_one_of(i, {"-arch", "--gpu-architecture"}) && !names_code) {
      if (is_code(i + 1) || is_one_of(i + 1, {"native", "all", "all-major"}))
        add_unique(found.entries, words[i + 1]);
      // Alone, -arch=sm_80 gives PTX too.
      if (is_code(i + 1)) add_unique(found.entries, replace_all(words[i + 1], "sm_", "compute_"));
    }
  }
  return found;
}

}  // namespace gpustack
