#include "doctor/explain/traceback.h"

#include <array>

#include "base/paths.h"

namespace gpustack {
namespace {

constexpr size_t kMostPackages = 64;
constexpr size_t kLongestLine = 500;
constexpr size_t kNowhere = std::string_view::npos;

std::string_view line_before(std::string_view text, size_t at) {
  const size_t start = at - std::min(at, kLongestLine);
  const std::string_view before = text.substr(start, at - start);
  return before.substr(before.rfind('\n') + 1);
}

std::string_view rest_of_line(std::string_view text, size_t at) {
  const std::string_view rest = text.substr(at, kLongestLine);
  return rest.substr(0, rest.find('\n'));
}

/// The package whose directory follows "-packages" at `at`.
std::string_view package_at(std::string_view text, size_t at) {
  const std::string_view rest = rest_of_line(text, at);
  const size_t start = rest.find_first_of("/\\");
  if (start != std::string_view("-packages").size()) return {};
  return rest.substr(start + 1, rest.find_first_of("/\\\"':, \r", start + 1) - start - 1);
}

}  // namespace

bool speaks_of_gpu(std::string_view words) {
  const std::string text = lower(words);
  return any_of(split("cuda gpu nvidia nvcc cudnn cublas cusparse cusolver cufft curand nccl nvrtc "
                      "nvml nvinfer tensorrt thrust cub::",
                      " "),
                [&](const std::string& word) { return contains(text, word); });
}

void TracebackReader::read(std::string_view text, size_t start, size_t end, uint64_t offset) {
  constexpr std::array<std::string_view, 5> kMarks = {
      "-packages", "Error: ", "File \"", "The above exception was", "During handling of the above"};
  std::array<size_t, kMarks.size()> next{};
  for (size_t i = 0; i < kMarks.size(); ++i) next[i] = text.find(kMarks[i], start);
  for (;;) {
    const auto mark =
        static_cast<size_t>(std::min_element(next.begin(), next.end()) - next.begin());
    const size_t at = next[mark];
    if (at >= end) return;
    next[mark] = text.find(kMarks[mark], at + 1);
    switch (mark) {
      case 0: note_package(text, at); break;
      case 1: note_exception(text, at, offset); break;
      case 2:
        last_frame_.clear();
        traceback_.has_frames = true;
        break;
      default: is_chained_ = true;
    }
  }
}

void TracebackReader::note_package(std::string_view text, size_t at) {
  const std::string_view package = package_at(text, at);
  if (package.empty()) return;
  last_frame_ = package;
  std::string_view path = line_before(text, at);
  // Only a path in quotes may hold blanks.
  const size_t quote = path.find_last_of("\"'");
  const bool is_quoted = quote != kNowhere && path.find_first_of("/:", quote) - quote <= 2 &&
                         path.substr(quote + 1, 1) != " " && path.substr(quote + 1, 1) != ":";
  path.remove_prefix(is_quoted ? quote + 1 : path.find_last_of(" \t\"'(=,") + 1);
  if (starts_with(path, "-I") || starts_with(path, "-L")) path.remove_prefix(2);
  const std::string whole = replace_all(path, "\\", "/").append("-packages/").append(package);
  Strings& packages = traceback_.packages;
  if (site_packages_around(whole).empty() || (!packages.empty() && packages.back() == whole))
    return;
  erase_if(packages, [&](const std::string& each) { return each == whole; });
  if (packages.size() == kMostPackages) packages.erase(packages.begin());
  packages.push_back(whole);
}

void TracebackReader::note_exception(std::string_view text, size_t at, uint64_t offset) {
  const std::string_view before = line_before(text, at);
  const size_t length = before.size() - (before.find_last_of(" \t.") + 1);
  std::string name(before.substr(before.size() - length));
  if (starts_with(name, "\033")) name.erase(0, name.find('m') + 1);
  // Only a time, a rank or a quote's mark may stand before it, and a warning may quote one.
  const std::string_view prefix = before.substr(0, before.find_last_of(" \t") + 1);
  const size_t last = prefix.find_last_not_of(" \t>|:.#0123456789");
  const bool starts_line =
      last == kNowhere || contains("])Z", prefix.substr(last, 1)) || contains(prefix, " | ");
  const auto is_letter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
  if (name.empty() || name[0] > 'Z' || !all_of(name, is_letter) || !starts_line ||
      contains(lower(prefix), "warn"))
    return;
  if (!is_chained_ || traceback_.exception.empty())
    traceback_.chain_start = offset + at - before.size();
  is_chained_ = false;
  traceback_.exception = name + "Error";
  traceback_.raised_in = last_frame_;
  traceback_.speaks_of_gpu = speaks_of_gpu(name) || speaks_of_gpu(rest_of_line(text, at));
}

}  // namespace gpustack
