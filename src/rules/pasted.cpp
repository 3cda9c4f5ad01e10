#include "rules/pasted.h"

#include <algorithm>

#include "model/library_table.h"

namespace gpustack {
namespace {

constexpr const char* kDigitsAndDots = "0123456789.";

/// The runs of digits and dots, without a dot at either end.
Strings numbers_in(const std::string& text) {
  Strings numbers;
  for (size_t at = text.find_first_of("0123456789"); at != std::string::npos;
       at = text.find_first_of("0123456789", at)) {
    std::string number = text.substr(at, text.find_first_not_of(kDigitsAndDots, at) - at);
    at += number.size();
    while (number.back() == '.') number.pop_back();
    numbers.push_back(number);
  }
  return numbers;
}

Version unpacked(const std::string& number, Numbering numbering) {
  constexpr int kHighestMajor = 79;
  const int code = parse_int(number).value_or(0);
  if (code <= (numbering == Numbering::Cuda ? kHighestMajor : 30)) return parse_version(number);
  if (numbering == Numbering::Cuda)
    return code < 200                     ? Version(code / 10, code % 10)
           : code >= 8000 && code < 40000 ? version_from_cuda_code(code)
                                          : Version();
  const int per_major = code >= 10000 ? 10000 : 1000;
  return code < 1000 || code > 999999
             ? Version()
             : Version(code / per_major, code % per_major / 100, code % 100);
}

/// The first version that differs within its first `parts` numbers.
Version next_after(const Version& version, int parts) {
  return parts <= 1   ? Version(version.major + 1)
         : parts == 2 ? Version(version.major, version.minor + 1)
                      : Version(version.major, version.minor, version.patch + 1);
}

bool only_names_the_product(const std::string& word) {
  for (const LibraryKind& kind : library_kinds()) {
    if (contains(word, lower(kind.key)) || contains(word, lower(kind.stem))) return true;
  }
  return has({"cuda", "cu", "v", "version", "release", "toolkit", "cudatoolkit", "compilation",
              "tools", "nvidia", "trt", "x", "r", "build", "or", "newer", "later"},
             word);
}

/// False if the clause cannot be read.
bool narrow(VersionRange& range, const std::string& clause, bool has_bounds, Numbering numbering) {
  const size_t start = has_bounds ? clause.find_first_not_of("<>=~") : 0;
  const std::string relation = clause.substr(0, start);
  const Version version =
      start == std::string::npos ? Version() : read_version(clause.substr(start), numbering);
  if (!version.known() || !has({"", ">=", "=", "==", "~=", "<", "<="}, relation)) return false;
  if (!starts_with(relation, "<")) range.min = version;
  const bool is_series = starts_with(relation, "=") ||
                         (relation.empty() && (ends_with(clause, "x") || ends_with(clause, "*")));
  if (is_series || relation == "~=")
    range.max = next_after(version, is_series ? version.parts : version.parts - 1);
  if (starts_with(relation, "<")) range.max = version;
  if (range.max.known() && relation != ">=") range.max_included = relation == "<=";
  return true;
}

/// Without the words of a package's name, whose digits are no part of its version.
std::string without_package_words(const std::string& text, Numbering numbering) {
  std::string kept;
  for (const std::string& word :
       split(replace_all(text.substr(0, std::min(text.find(".post"), text.find(" update"))),
                         "x86_64", ""),
             " _")) {
    Strings parts;
    for (const std::string& part : split(word, "-")) {
      const bool names_cuda =
          starts_with(part, "cu") && is_digits(part.substr(starts_with(part, "cuda") ? 4 : 2));
      if (!(names_cuda && numbering == Numbering::Library) &&
          !has({"linux", "archive", "devel", "runtime", "base"}, part) &&
          !starts_with(part, "ubuntu"))
        parts.push_back(part);
    }
    kept += join(parts, "-") + " ";
  }
  return trim(kept);
}

}  // namespace

std::string plain_text(const std::string& text) {
  struct Swap {
    const char* from;
    const char* to;
  };
  constexpr Swap kSwaps[] = {{"\u00A0", " "},  {"\u202F", " "}, {"\u2009", " "},   {"\u3000", " "},
                             {"\t", " "},      {"\r\n", "\n"},  {"\r", "\n"},      {"\u3001", ","},
                             {"\u3002", "."},  {"\u2010", "-"}, {"\u2011", "-"},   {"\u2013", "-"},
                             {"\u2014", "-"},  {"\u2212", "-"}, {"\u2026", "..."}, {"\u2265", ">="},
                             {"\u2264", "<="}, {"\u00D7", "x"}};
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    // The wide forms of ASCII are U+FF01 to U+FF5E.
    const bool is_wide = i + 2 < text.size() && text[i] == '\xEF' &&
                         (text[i + 1] == '\xBC' || text[i + 1] == '\xBD');
    plain += is_wide
                 ? static_cast<char>((text[i + 2] & 0x3F) + (text[i + 1] == '\xBC' ? 0x20 : 0x60))
                 : text[i];
    if (is_wide) i += 2;
  }
  for (const Swap& swap : kSwaps) plain = replace_all(plain, swap.from, swap.to);
  for (const char* mark :
       {"\"", "'", "`", "\u2018", "\u2019", "\u201C", "\u201D", "\u201E", "\u00AB", "\u00BB",
        "\u300C", "\u300D", "\u200B", "\u200E", "\uFEFF", "\u00AE", "\u2122"})
    plain = replace_all(plain, mark, "");
  return trim(plain);
}

std::optional<std::pair<Version, Version>> read_two_ends(const std::string& text,
                                                         Numbering numbering) {
  std::string plain = lower(plain_text(text));
  for (const char* sign : {"...", "..", " to "}) plain = replace_all(plain, sign, "-");
  const Strings numbers = numbers_in(plain);
  if (numbers.size() != 2) return std::nullopt;
  const size_t start = plain.find(numbers[0]) + numbers[0].size();
  if (!contains(plain.substr(start, plain.rfind(numbers[1]) - start), "-")) return std::nullopt;
  Version first = unpacked(numbers[0], numbering);
  Version last = unpacked(numbers[1], numbering);
  if (first.parts == 2 && last.parts == 2 && last < first) std::swap(first, last);
  // What follows a whole version is its package's revision, or the driver that comes with it.
  const bool is_revision = last.parts == 1 && first.parts > 2;
  constexpr int kMostMajors = 12;
  if (!first.known() || compare_known(last, first) <= 0 || is_revision ||
      last.major > first.major + kMostMajors)
    return std::nullopt;
  return std::pair(first, last);
}

Version read_version(const std::string& text, Numbering numbering) {
  std::string plain = lower(plain_text(text));
  // A build's tag names its CUDA, as in 2.1.0+cu121; to a library's own version it adds nothing.
  const size_t tag = plain.find("+cu");
  if (tag != std::string::npos)
    plain = numbering == Numbering::Cuda ? plain.substr(tag + 1) : plain.substr(0, tag);
  // libcudnn8=8.9.2, nvidia-cudnn-cu12==9.1.0 and cuda-toolkit-12-4.
  if (contains(plain, "=") && plain[0] != '=') plain = plain.substr(plain.rfind('=') + 1);
  // A container's tag, such as 24.01-py3, is no release of what it holds.
  if (contains(plain, "-py3")) return {};
  plain = without_package_words(plain, numbering);
  if (read_two_ends(plain, numbering)) return {};
  const size_t dash = plain.rfind('-');
  if (dash != std::string::npos && dash > 0 && is_digits(plain.substr(dash - 1, 1)))
    plain = contains(plain, ".") ? plain.substr(0, dash) : plain.replace(dash, 1, ".");
  if (starts_with(plain, "-") || contains(plain, "..")) return {};
  for (const std::string& word : split_list(plain, "0123456789.,:*_-=()[] ")) {
    if (!only_names_the_product(word)) return {};
  }
  Version version;
  for (const std::string& number : numbers_in(plain)) {
    const Version own = unpacked(number, numbering);
    if (!own.known() || compare_known(own, version) != 0) return {};
    if (!version.known()) version = own;
  }
  return version;
}

std::optional<VersionRange> read_version_range(const std::string& text, Numbering numbering) {
  std::string plain = lower(plain_text(text));
  const size_t dots = plain.find("...");
  if (dots != std::string::npos) {
    const std::string limit = trim(plain.substr(dots + 3));
    plain = ">=" + plain.substr(0, dots) + (starts_with(limit, "<") ? "," : ",<=") + limit;
  }
  if (ends_with(plain, "+")) plain.pop_back();
  const size_t first = plain.find_first_of("<>~");
  if (first != std::string::npos && !numbers_in(plain.substr(0, first)).empty() &&
      plain.find_first_of("abcdefghijklmnopqrstuwyz") > first)
    return std::nullopt;
  const bool has_bounds = first != std::string::npos || starts_with(plain, "=");
  VersionRange range;
  for (const std::string& clause :
       has_bounds ? split_list(replace_all(plain.substr(first == std::string::npos ? 0 : first),
                                           " <", ",<"),
                               ",;")
                  : Strings{plain}) {
    if (!narrow(range, clause, has_bounds, numbering)) return std::nullopt;
  }
  if (!range.min.known()) range.min = Version(0);
  if (!range.contains(range.min)) return std::nullopt;
  return range;
}

HostCompiler read_compiler(const std::string& text) {
  const std::string plain = lower(plain_text(text));
  const size_t digits = std::min(plain.find_first_of("0123456789"), plain.size());
  const std::string name = join(split(plain.substr(0, digits), " -_@="), "");
  HostCompiler compiler;
  compiler.version = parse_version(plain.substr(digits));
  if (digits < plain.size() && !compiler.version.known()) return compiler;
  if (has({"gcc", "g++", "gxx", "gnu"}, name)) compiler.kind = CompilerKind::Gnu;
  if (has({"clang", "clang++", "clangxx", "llvm"}, name)) compiler.kind = CompilerKind::Clang;
  return compiler;
}

std::optional<PastedDriver> read_driver(const std::string& text) {
  // Under WSL, nvidia-smi's own version differs from the driver's.
  const std::string plain = lower(plain_text(text));
  const Strings numbers =
      numbers_in(contains(plain, "driver version") ? line_after(plain, "driver version") : plain);
  PastedDriver driver;
  for (const std::string& number : numbers) {
    const Strings pieces = split(number, ".");
    const Version version = parse_version(number);
    if (pieces.size() == 4 && version.major < 100 && has({"0", "21"}, pieces[1]) &&
        pieces[2].size() == 2 && pieces[3].size() <= 4) {
      // Windows' 31.0.15.5186 ends in NVIDIA's 551.86.
      const std::string digits =
          pieces[2].substr(1) + std::string(4 - pieces[3].size(), '0') + pieces[3];
      return PastedDriver{digits.substr(0, 3) + "." + digits.substr(3), {}, true};
    }
    // Frameworks print the newest CUDA that the driver implements.
    if (numbers.size() == 1 && version.parts == 1 && version.major >= 8000 &&
        version.major < 40000 && version.major % 10 == 0)
      return PastedDriver{"", version_from_cuda_code(version.major), false};
    // libcuda.so.535.104.05 and x86_64 have other digits too.
    if (version.major < 100 || version.major > (numbers.size() == 1 ? 9999 : 999)) continue;
    if (compare_known(version, parse_version(driver.version)) != 0) return std::nullopt;
    if (number.size() > driver.version.size()) driver.version = number;
  }
  if (driver.version.empty()) return std::nullopt;
  return driver;
}

int read_seconds(const std::string& text) {
  constexpr int kHour = 3600;
  const std::string plain = lower(plain_text(text));
  const size_t end = plain.find_first_not_of("0123456789");
  const std::string unit = end == std::string::npos ? "" : trim(plain.substr(end));
  const int count = parse_int(plain.substr(0, end)).value_or(0);
  const int factor = has({"", "s", "sec", "secs", "second", "seconds"}, unit) ? 1
                     : has({"m", "min", "minute", "minutes"}, unit)           ? 60
                                                                              : 0;
  return count > kHour || count * factor > kHour ? 0 : count * factor;
}

}  // namespace gpustack
