#include "doctor/python/requirement.h"

#include <cstdlib>
#include <limits>
#include <tuple>

namespace gpustack {
namespace {

using Number = long long;
constexpr Number kAbsent = -1;

struct PythonVersion {
  Number epoch = 0;
  std::vector<Number> release;
  Number phase = kAbsent;  ///< Alpha, beta or release candidate.
  Number pre = 0;
  Number post = kAbsent;
  Number dev = kAbsent;
  Strings local;

  [[nodiscard]] std::vector<Number> first_numbers(size_t count) const {
    std::vector<Number> numbers = release;
    numbers.resize(count);
    numbers.insert(numbers.begin(), epoch);
    return numbers;
  }
  [[nodiscard]] auto base() const {
    std::vector<Number> numbers = release;
    while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
    return std::make_pair(epoch, numbers);
  }
  /// Orders versions, without their local parts.
  [[nodiscard]] auto key() const {
    constexpr Number kLast = std::numeric_limits<Number>::max();
    const Number stage = phase != kAbsent                    ? phase
                         : post == kAbsent && dev != kAbsent ? kAbsent
                                                             : kLast;
    return std::make_tuple(base(), stage, pre, post, dev == kAbsent ? kLast : dev);
  }
};

class VersionReader {
 public:
  explicit VersionReader(const std::string& text) : rest_(lower(trim(text))) {}

  std::optional<PythonVersion> read() {
    PythonVersion version;
    take("v");
    if (contains(rest_, "!")) version.epoch = number();
    take("!");
    for (bool more = is_digit_at(0); more; more = is_digit_at(1) && take("."))
      version.release.push_back(number());
    const Strings phases[] = {{"alpha", "a"}, {"beta", "b"}, {"preview", "pre", "rc", "c"}};
    for (Number phase = 0; phase < 3 && version.phase == kAbsent; ++phase) {
      const Number pre = suffix(phases[phase]);
      if (pre != kAbsent) std::tie(version.phase, version.pre) = std::make_pair(phase, pre);
    }
    version.post = is_digit_at(1) && take("-") ? number() : suffix({"post", "rev", "r"});
    version.dev = suffix({"dev"});
    if (take("+")) {
      for (const std::string& piece : split(rest_, "-_."))
        version.local.push_back(is_digits(piece) ? std::to_string(value_of(piece)) : piece);
      rest_.clear();
    }
    if (version.release.empty() || !rest_.empty()) return std::nullopt;
    return version;
  }

 private:
  static Number value_of(const std::string& digits) {
    return std::strtoll(digits.c_str(), nullptr, 10);
  }
  [[nodiscard]] bool is_digit_at(size_t at) const {
    return at < rest_.size() && is_digits(rest_.substr(at, 1));
  }
  bool take(const std::string& word) {
    const bool is_next = starts_with(rest_, word);
    if (is_next) rest_.erase(0, word.size());
    return is_next;
  }
  Number number() {
    const std::string digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    take(digits);
    return value_of(digits);
  }
  /// The number after one of those words, which is 0 if it is left out.
  Number suffix(const Strings& words) {
    const Strings separators{"", ".", "-", "_"};
    for (const std::string& word : words) {
      if (!any_of(separators, [&](const std::string& each) { return take(each + word); })) continue;
      if (is_digit_at(1) && !is_digit_at(0))
        rest_.erase(0, rest_.find_first_of(".-_") == 0 ? 1 : 0);
      return number();
    }
    return kAbsent;
  }

  std::string rest_;
};

bool is_below(const PythonVersion& have, PythonVersion named) {
  if (named.phase == kAbsent && named.dev == kAbsent)
    named.dev = 0;  // Its pre-releases are not below.
  return have.key() < named.key();
}

bool is_above(const PythonVersion& have, const PythonVersion& named) {
  if (named.post == kAbsent && named.dev == kAbsent) {
    PythonVersion without_post = have;  // Nor are its post-releases above.
    without_post.post = without_post.dev = kAbsent;
    if (without_post.key() == named.key()) return false;
  }
  return have.key() > named.key();
}

bool admits_clause(const std::string& clause, const std::string& version) {
  const size_t start = std::min(clause.find_first_not_of("<>=!~"), clause.size());
  const std::string relation = clause.substr(0, start);
  if (relation == "===") return lower(clause.substr(start)) == lower(version);
  const bool is_prefix = ends_with(clause, ".*");
  const auto have = VersionReader(version).read();
  const auto named = VersionReader(replace_all(clause.substr(start), ".*", "")).read();
  if (!have || !named) return true;
  const auto starts_alike = [&](size_t count) {
    return have->first_numbers(count) == named->first_numbers(count);
  };
  const bool is_equal = is_prefix ? starts_alike(named->release.size())
                                  : have->key() == named->key() &&
                                        (named->local.empty() || have->local == named->local);
  if (relation == "==" || relation == "!=") return is_equal == (relation == "==");
  if (relation == "<") return is_below(*have, *named);
  if (relation == ">") return is_above(*have, *named);
  if (relation == "<=") return have->key() <= named->key();
  return have->key() >= named->key() &&
         (relation != "~=" || starts_alike(named->release.size() - 1));
}

}  // namespace

bool Requirement::admits(const std::string& version) const {
  return all_of(split_list(specifier, ","),
                [&](const std::string& clause) { return admits_clause(clause, version); });
}

bool Requirement::overlaps(const Requirement& other) const {
  // Where two ranges meet, they do so at or just above one of their bounds.
  Strings versions{"0"};
  for (const std::string& bound : split_list(specifier + "," + other.specifier, ",<>=!~*")) {
    const std::string version = ends_with(bound, ".") ? bound + "0" : bound;
    append(versions, {version, version + ".0.0.1", version + ".999"});
  }
  return any_of(versions, [&](const std::string& version) {
    return VersionReader(version).read() && admits(version) && other.admits(version);
  });
}

Version Requirement::oldest() const {
  for (const std::string& clause : split_list(specifier, ",")) {
    if (has({"==", ">=", "~="}, clause.substr(0, 2))) return leading_version(clause.substr(2));
  }
  return {};
}

std::string normalized_name(const std::string& name) {
  return join(split_list(lower(name), "-_."), "-");
}

Requirement parse_requirement(const std::string& text, Markers markers) {
  const size_t semicolon = std::min(text.find(';'), text.size());
  const std::string wanted = join(split_list(text.substr(0, semicolon), " \t()\r"), "");
  Requirement requirement;
  requirement.name = normalized_name(wanted.substr(0, wanted.find_first_of("[<>=!~@")));
  if (!contains(wanted, "@"))
    requirement.specifier = wanted.substr(std::min(wanted.find_first_of("<>=!~"), wanted.size()));
  if (semicolon == text.size()) return requirement;

  const std::string marker = text.substr(semicolon + 1);
  Strings extras{""};
  const Strings pieces = split(marker, "'\"");
  for (size_t i = 1; i < pieces.size() && contains(marker, "extra"); i += 2)
    extras.push_back(pieces[i]);
  for (const std::string& extra : extras) {
    markers["extra"] = requirement.extra = extra;
    const std::optional<bool> holds = evaluate_marker(marker, markers);
    requirement.is_conditional = !holds;
    if (holds.value_or(true)) return requirement;
  }
  return {};
}

}  // namespace gpustack
