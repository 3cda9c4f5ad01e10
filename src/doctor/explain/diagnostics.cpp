#include "doctor/explain/diagnostics.h"

#include "doctor/explain/name_table.h"
#include "doctor/explain/traceback.h"

namespace gpustack {
namespace {

constexpr size_t kMostNames = 40;

/// Without the namespaces that only tell one release's Thrust or CUB from another's.
std::string plain_name(const std::string& name) {
  Strings parts = split_list(name, ":");
  const auto own = std::find_if(parts.begin(), parts.end(), [](const std::string& part) {
    return part == "cub" || part == "thrust";
  });
  if (own != parts.end()) parts.erase(parts.begin(), own);
  if (parts.size() > 2 && starts_with_any(parts[1], {"CUB_", "THRUST_", "_V_"}))
    parts.erase(parts.begin() + 1);
  return join(parts, "::");
}

Strings names_in(std::string_view text) {
  Strings names;
  std::string word;
  for (const char c : std::string(text) + " ") {
    if (c == '_' || c == ':' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z')) {
      word += c;
      continue;
    }
    if (!plain_name(word).empty() && names.size() < kMostNames) add_unique(names, plain_name(word));
    word.clear();
  }
  return names;
}

bool is_removed_name(const std::string& name) {
  const std::vector<NameHistory> history = history_of(name);
  return !history.empty() && history.back().is_removed();
}

/// A compiler names a member and its type apart, in either order.
std::string removed_among(const Strings& names) {
  for (const std::string& name : filtered(names, looks_like_nvidias)) {
    if (is_removed_name(name)) return name;
    for (const std::string& member : names) {
      std::string whole = name;
      if (is_removed_name(whole.append("::").append(member))) return whole;
    }
  }
  return {};
}

/// A compiler shows the function that a macro stands for: cuCtxCreate_v4 for cuCtxCreate.
std::string changed_among(const Strings& names) {
  for (const std::string& name : filtered(names, looks_like_nvidias)) {
    for (std::string spelling : {name, name.substr(0, name.rfind("_v"))}) {
      const std::vector<NameHistory> history = history_of(spelling);
      if (!history.empty() && !history.back().changes.empty()) return spelling;
    }
  }
  return {};
}

bool has_any(std::string_view text, const Strings& words) {
  return any_of(words, [&](const std::string& word) { return contains(text, word); });
}

Values named(const std::string& kind, const std::string& whole) {
  return whole.empty() ? Values() : Values{{"kind", kind}, {"whole", whole}};
}

std::string first_name(const Strings& names, bool (*test)(const std::string&)) {
  const std::string* found = first_of(names, test);
  return found == nullptr ? "" : *found;
}

}  // namespace

void sort_unknown_name(Values& values, std::string_view around) {
  const std::string owner = values.count("space") != 0 ? values["space"] : "";
  const std::string name = values.count("name") != 0 ? values["name"] : values["symbol"];
  const std::string whole = plain_name(owner.substr(0, owner.find('<')) + "::" + name);
  const bool is_member = contains(whole, "::");
  // Others use such names as "texture" and "half" too.
  const bool is_plain = all_of(whole, [](char c) { return c >= 'a' && c <= 'z'; });
  const bool is_in_cuda = speaks_of_gpu(around) || contains(around, ".cu");
  values["whole"] = whole;
  values["kind"] = !history_of(whole).empty() && (!is_plain || is_in_cuda) ? "declared"
                   : looks_like_nvidias(whole)                             ? "nvidias"
                   : is_member                                             ? "foreign"
                                                                           : "unknown";
}

Values names_in_error(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (contains(line, "deprecated")) return {};
  const Strings names = names_in(line);
  // What such an error names does exist.
  if (!has_any(line, {"argument", "convert", "conversion", "matching function", "parameter"})) {
    if (const std::string removed = removed_among(names); !removed.empty())
      return named("removed", removed);
  } else {
    // The function may be named only by the source's line or a note, which come below.
    const Strings near = names_in(text.substr(0, text.find("error", line.size())));
    if (const std::string changed = changed_among(near); !changed.empty())
      return named("changed", changed);
    const std::string called = first_name(near, [](const std::string& name) {
      return looks_like_nvidias(name) && name[0] >= 'a' && !ends_with(name, "_t");
    });
    if (!called.empty() && has_any(line, {"too few", "too many", "does not take"}))
      return named("call", called);
  }
  return named("namespace", first_name(names, [](const std::string& name) {
                 return contains(name, "::") && looks_like_nvidias(name);
               }));
}

}  // namespace gpustack
