#include "doctor/matrix/matrix_file.h"

#include <map>

#include "doctor/matrix/json_reader.h"
#include "model/cuda_table.h"
#include "model/machine.h"
#include "rules/pasted.h"
#include "rules/spelling.h"

namespace gpustack {
namespace {

using Kind = JsonValue::Kind;

constexpr size_t kMaxOwnAxes = 24;
constexpr size_t kMaxEntries = 1000;

std::string in_quotes(const std::string& text) {
  constexpr size_t kMostShown = 80;
  return "\"" + text.substr(0, kMostShown) + (text.size() > kMostShown ? "...\"" : "\"");
}

std::string suggestion(const std::string& word, const Strings& choices, const std::string& other) {
  const std::string guess = closest(word, choices);
  return guess.empty() ? other : "did you mean " + in_quotes(guess) + "?";
}

std::vector<Axis> known_axes() {
  return {{"cuda", AxisKind::Cuda},
          {"compiler", AxisKind::Compiler},
          {"cudnn", AxisKind::Library, kind_with_key("CUDNN")},
          {"nccl", AxisKind::Library, kind_with_key("NCCL")},
          {"standard", AxisKind::Standard}};
}

Strings known_keys() {
  Strings keys;
  for (const Axis& axis : known_axes()) keys.push_back(axis.name);
  append(keys, {"gpus", "libraries", "axes", "exclude", "include"});
  return keys;
}

const JsonValue* member_of(const JsonValue& object, const std::string& key) {
  return first_of(object.members, [&](const JsonValue& each) { return lower(each.key) == key; });
}

/// The releases in the tables, oldest first.
std::vector<Version> known_releases(const Axis& axis) {
  std::vector<Version> releases;
  if (axis.library == nullptr) {
    for (const CudaRelease& row : cuda_table()) {
      if (row.default_sm != 0) releases.push_back(row.cuda);
    }
  } else {
    for (const LibraryRelease& row : axis.library->published) append(releases, row.releases());
  }
  std::sort(releases.begin(), releases.end());
  return releases;
}

/// The nearest release in the tables, if `version` is none and is not newer than they are.
std::optional<Version> nearest_if_absent(const Axis& axis, const Version& version) {
  const std::vector<Version> releases = known_releases(axis);
  const Version* later =
      first_of(releases, [&](const Version& each) { return compare_known(each, version) >= 0; });
  if (later == nullptr || compare_known(*later, version) == 0) return std::nullopt;
  if (later == releases.data()) return *later;
  // CUDA's previous major may still gain a release.
  const bool may_be_new = axis.library == nullptr && later->major > version.major &&
                          later->major == releases.back().major;
  return may_be_new ? std::nullopt : std::optional(*(later - 1));
}

std::string ask_for_list(const Strings& values) {
  if (values.empty()) return "is a range; list each release, or write a major";
  return "is a range; write the list [\"" + join(values, "\", \"") + "\"]";
}

/// Empty unless `text` stands for several releases.
std::string refuse_range(const Axis& axis, const std::string& text, Numbering numbering) {
  const std::string plain = lower(plain_text(text));
  const auto ends = read_two_ends(plain, numbering);
  if (!ends && plain.find_first_of("<>~") == std::string::npos && !ends_with(plain, "+") &&
      !contains(plain, " or newer") && !contains(plain, " or later"))
    return {};
  const std::optional<VersionRange> range = read_version_range(plain, numbering);
  Strings releases;
  for (const Version& release : known_releases(axis)) {
    const bool is_within =
        ends && !contains(plain, "<")
            ? compare_known(release, ends->first) >= 0 && compare_known(release, ends->second) <= 0
            : range && range->contains(release);
    if (is_within) add_unique(releases, release.str());
  }
  return ask_for_list(releases);
}

/// Each of these fills in `value`, and returns what is wrong with it.
std::string read_release(const Axis& axis, AxisValue& value) {
  const bool is_cuda = axis.library == nullptr;
  const std::string title = is_cuda ? "CUDA" : axis.library->title;
  value.meaning = "newest";
  if (has({"newest", "latest"}, lower(trim(value.text)))) return {};
  value.is_absent = !is_cuda && lower(trim(value.text)) == "none";
  value.meaning = "none";
  if (value.is_absent) return {};
  const Numbering numbering = is_cuda ? Numbering::Cuda : Numbering::Library;
  if (std::string problem = refuse_range(axis, value.text, numbering); !problem.empty())
    return problem;
  value.version = read_version(value.text, numbering);
  // The toolkit's updates have other numbers than its nvcc.
  if (is_cuda) value.version = value.version.release();
  value.meaning = value.version.str();
  if (!value.version.known()) {
    return "is not a version of " + title + "; " +
           suggestion(value.text, {"newest"}, "write a major, a release or \"newest\"");
  }
  const std::optional<Version> nearest = nearest_if_absent(axis, value.version);
  return nearest ? "is not a release of " + title + " that GpuStack knows; did you mean " +
                       in_quotes(nearest->str()) + "?"
                 : "";
}

std::string read_compiler_value(AxisValue& value) {
  const HostCompiler compiler =
      read_compiler(replace_all(replace_all(lower(value.text), "newest", ""), "latest", ""));
  value.compiler = compiler.kind;
  value.version = compiler.version;
  value.meaning = compiler.id() + compiler.version.str();
  if (compiler.kind != CompilerKind::Unknown) return {};
  const size_t digits = std::min(value.text.find_first_of("0123456789"), value.text.size());
  if (const auto ends = read_two_ends(value.text, Numbering::Cuda)) {
    Strings names;
    for (int major = ends->first.major; major <= ends->second.major; ++major)
      names.push_back(value.text.substr(0, digits) + std::to_string(major));
    return ask_for_list(names);
  }
  const std::string version = leading_version(value.text.substr(digits)).str();
  const std::string suffix = "-" + (version.empty() ? "newest" : version);
  return "is not a compiler that can be planned; " +
         suggestion(value.text, {"gcc" + suffix, "clang" + suffix},
                    "write gcc or clang with a version, such as \"gcc-12\"");
}

std::string read_standard(AxisValue& value) {
  const Strings standards{"11", "14", "17", "20", "23", "26"};
  value.meaning = lower(trim(value.text));
  for (const char* prefix : {"gnu++", "c++", "cxx"})
    value.meaning = replace_all(value.meaning, prefix, "");
  value.version = parse_version(value.meaning);
  if (has(standards, value.meaning)) return {};
  const auto distance = [&](const std::string& standard) {
    return std::abs(parse_version(standard).major - value.version.major % 100);
  };
  return "is not a C++ standard that can be planned; did you mean " +
         *std::min_element(standards.begin(), standards.end(),
                           [&](auto& a, auto& b) { return distance(a) < distance(b); }) +
         "?";
}

class MatrixReader {
 public:
  MatrixFile read(const JsonValue& root) {
    if (root.kind != Kind::Object) fail(root, R"(expected an object, such as {"cuda": ["13.0"]})");
    const Strings keys = known_keys();
    for (const JsonValue& member : root.members) {
      if (has(keys, lower(member.key)) || starts_with(member.key, "$")) continue;
      fail(member, in_quotes(member.key) + " is not a key of a matrix; " +
                       suggestion(member.key, keys,
                                  "they are " + join_words(keys, "and") +
                                      ", and an axis of your own goes in \"axes\""));
    }
    if (member_of(root, "cuda") == nullptr) fail(root, "the key \"cuda\" is missing");
    for (const Axis& axis : known_axes()) {
      if (const JsonValue* list = member_of(root, axis.name)) add_axis(axis, *list);
    }
    if (const JsonValue* axes = member_of(root, "axes")) read_own_axes(*axes);
    if (const JsonValue* gpus = member_of(root, "gpus")) read_gpus(*gpus);
    if (const JsonValue* libraries = member_of(root, "libraries")) read_libraries(*libraries);
    if (const JsonValue* exclude = member_of(root, "exclude")) read_exclusions(*exclude);
    if (const JsonValue* include = member_of(root, "include")) read_inclusions(*include);
    return file_;
  }

 private:
  void fail(const JsonValue& where, const std::string& problem) {
    if (file_.error.empty()) file_.error = where.place + ": " + problem;
  }

  /// One value stands for a list of one. After an error there are none.
  [[nodiscard]] std::vector<const JsonValue*> items_of(const JsonValue& list) const {
    if (!file_.error.empty()) return {};
    if (list.kind != Kind::Array) return {&list};
    std::vector<const JsonValue*> items;
    for (const JsonValue& item : list.members) items.push_back(&item);
    return items;
  }

  AxisValue read_value(const Axis& axis, const JsonValue& item) {
    const bool is_word = item.kind == Kind::Word;
    const bool is_whole = is_digits(item.text) && (item.text[0] != '0' || item.text == "0");
    AxisValue value{item.text, item.text,
                    is_word && (is_whole || has({"true", "false"}, item.text))};
    if (item.kind >= Kind::Array || (is_word && item.text == "null")) {
      fail(item, "a value of " + in_quotes(axis.name) + " must be a string or a number");
      return value;
    }
    const bool is_unprintable = any_of(item.text, [](unsigned char c) { return c < ' '; });
    const std::string problem = is_unprintable                    ? "holds a control character"
                                : axis.kind == AxisKind::Own      ? ""
                                : axis.kind == AxisKind::Compiler ? read_compiler_value(value)
                                : axis.kind == AxisKind::Standard ? read_standard(value)
                                                                  : read_release(axis, value);
    if (!problem.empty())
      fail(item, in_quotes(item.text) + " in " + in_quotes(axis.name) + " " + problem);
    return value;
  }

  void add_axis(Axis axis, const JsonValue& list) {
    std::map<std::string, size_t>& numbers = numbers_.emplace_back();
    for (const JsonValue* item : items_of(list)) {
      const AxisValue value = read_value(axis, *item);
      if (numbers.emplace(value.meaning, axis.values.size()).second) axis.values.push_back(value);
      if (combinations_ * axis.values.size() > kMaxCombinations) {
        fail(list, "with " + in_quotes(axis.name) +
                       " there are more than 100,000 combinations, which is the limit; split the "
                       "matrix, or take values out");
      }
      if (!file_.error.empty()) return;
    }
    if (axis.values.empty()) fail(list, in_quotes(axis.name) + " has no value");
    axis.multiplied = axis.values.size();
    combinations_ *= axis.multiplied;
    file_.matrix.axes.push_back(axis);
  }

  void read_own_axes(const JsonValue& axes) {
    if (axes.kind != Kind::Object || axes.members.size() > kMaxOwnAxes)
      return fail(axes,
                  R"("axes" must be an object with at most 24 keys, such as {"os": ["a", "b"]})");
    Strings taken = known_keys();
    append(taken,
           split("name id reason conda pip cmake_arguments gpus_left_out notes not_checked", " "));
    // No cell has such a field, and 0.3.0 allowed an axis of this name.
    erase_if(taken, [](const std::string& name) { return name == "libraries"; });
    for (const JsonValue& axis : axes.members) {
      const std::string name = lower(axis.key);
      if (name.empty() || name[0] < '_' ||
          name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
        fail(axis,
             "the axis " + in_quotes(axis.key) +
                 " needs a name that starts with a letter, and has only letters, digits, _ and -");
      } else if (has(taken, replace_all(name, "-", "_"))) {
        fail(axis, "the name " + in_quotes(axis.key) + " is taken; give this axis another");
      }
      taken.push_back(replace_all(name, "-", "_"));
      add_axis({axis.key}, axis);
    }
  }

  void read_gpus(const JsonValue& list) {
    for (const JsonValue* item : items_of(list)) {
      Verdict verdict;
      const Gpus gpus = parse_gpus(item->text, "\"gpus\"", verdict);
      if (!verdict.findings.empty())
        return fail(*item, verdict.findings[0].message + "; " + verdict.findings[0].fix.text());
      if (gpus.empty()) return fail(*item, "a value of \"gpus\" must name a GPU");
      Gpus& all = file_.matrix.gpus;
      append(all, gpus);
      all = distinct_gpus(all);
    }
  }

  void read_libraries(const JsonValue& list) {
    Strings names;
    for (const ToolkitLibrary& row : toolkit_library_table())
      if (!row.extra.empty()) add_unique(names, row.extra);
    for (const JsonValue* item : items_of(list)) {
      const std::string name = lower(trim(item->text));
      const ToolkitLibrary* row = first_of(toolkit_library_table(), [&](const auto& each) {
        return !each.extra.empty() && (name == each.extra || name == lower(each.stem));
      });
      if (item->kind != Kind::String)
        return fail(*item, R"(a value of "libraries" must be a name, such as "cublas")");
      if (row == nullptr) {
        return fail(*item,
                    in_quotes(item->text) + R"( in "libraries" is not one of the toolkit's; )" +
                        (has({"cudnn", "nccl"}, name)
                             ? "give it as a key, with its releases"
                             : suggestion(name, names, "they are " + join_words(names, "and"))));
      }
      file_.matrix.toolkit_libraries.push_back(row);
    }
  }

  /// The number of the axis that a member of an entry of `key` names.
  std::optional<size_t> axis_of(const JsonValue& member, const std::string& key) {
    const Strings names = mapped(file_.matrix.axes, [](const Axis& axis) { return axis.name; });
    for (size_t i = 0; i < names.size(); ++i) {
      if (lower(names[i]) == lower(member.key)) return i;
    }
    fail(member, in_quotes(member.key) + " in " + in_quotes(key) + " is not an axis; " +
                     (has({"cudnn", "nccl"}, lower(member.key))
                          ? "give it as a key of the matrix too"
                          : suggestion(member.key, names, "they are " + join_words(names, "and"))));
    return std::nullopt;
  }

  void read_condition(const JsonValue& condition, Exclusion& exclusion) {
    const std::optional<size_t> found = axis_of(condition, "exclude");
    if (!found) return;
    const size_t index = *found;
    const Axis* axis = &file_.matrix.axes[index];
    exclusion[index].resize(axis->values.size());
    for (const JsonValue* item : items_of(condition)) {
      const auto number = numbers_[index].find(read_value(*axis, *item).meaning);
      if (number == numbers_[index].end()) {
        Strings texts;
        for (const AxisValue& value : axis->values) texts.push_back(value.text);
        return fail(*item, in_quotes(item->text) + " in \"exclude\" is not a value of " +
                               in_quotes(axis->name) + "; " +
                               suggestion(item->text, texts, "write it as it stands there"));
      }
      exclusion[index][number->second] = true;
    }
  }

  void read_exclusions(const JsonValue& list) {
    if (list.members.size() > kMaxEntries) fail(list, "\"exclude\" may have 1,000 entries");
    for (const JsonValue* entry : items_of(list)) {
      if (entry->kind != Kind::Object || entry->members.empty())
        return fail(*entry, R"(an entry of "exclude" must be an object such as {"cuda": "11.8"})");
      Exclusion& exclusion = file_.matrix.exclusions.emplace_back(file_.matrix.axes.size());
      for (const JsonValue& condition : entry->members) read_condition(condition, exclusion);
    }
  }

  void read_inclusion(const JsonValue& entry) {
    std::vector<Axis>& axes = file_.matrix.axes;
    Combination values(axes.size());
    for (const JsonValue& member : entry.members) {
      const std::optional<size_t> index = axis_of(member, "include");
      if (!index) return;
      Axis& axis = axes[*index];
      const AxisValue value = read_value(axis, member);
      const auto [number, is_new] = numbers_[*index].emplace(value.meaning, axis.values.size());
      if (is_new) axis.values.push_back(value);
      values[*index] = static_cast<uint32_t>(number->second);
    }
    for (const Axis& axis : axes) {
      if (axis.multiplied > 1 && member_of(entry, lower(axis.name)) == nullptr)
        fail(entry, R"(an entry of "include" is a whole cell, so it needs a value of )" +
                        in_quotes(axis.name));
    }
    if (!has(file_.matrix.inclusions, values)) file_.matrix.inclusions.push_back(values);
  }

  void read_inclusions(const JsonValue& list) {
    if (list.members.size() > kMaxEntries) fail(list, "\"include\" may have 1,000 entries");
    for (const JsonValue* entry : items_of(list)) {
      if (entry->kind != Kind::Object || entry->members.empty())
        return fail(*entry, R"(an entry of "include" must be an object such as {"cuda": "11.8"})");
      read_inclusion(*entry);
    }
  }

  MatrixFile file_;
  std::vector<std::map<std::string, size_t>> numbers_;  ///< For each axis, by a value's meaning.
  size_t combinations_ = 1;
};

}  // namespace

MatrixFile read_matrix(const std::string& bytes) {
  const JsonDocument document = read_json(bytes);
  return document.error.empty() ? MatrixReader().read(document.root)
                                : MatrixFile{{}, document.error};
}

}  // namespace gpustack
