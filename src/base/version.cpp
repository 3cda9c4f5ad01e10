#include "base/version.h"

#include "base/text.h"

namespace gpustack {
namespace {

int compare_numbers(const Version& a, const Version& b, int count) {
  if (count > 0 && a.major != b.major) return a.major < b.major ? -1 : 1;
  if (count > 1 && a.minor != b.minor) return a.minor < b.minor ? -1 : 1;
  if (count > 2 && a.patch != b.patch) return a.patch < b.patch ? -1 : 1;
  return 0;
}

}  // namespace

Version Version::release() const { return parts > 2 ? Version(major, minor) : *this; }

std::string Version::str() const {
  std::string text = parts > 0 ? std::to_string(major) : "";
  if (parts > 1) text += "." + std::to_string(minor);
  if (parts > 2) text += "." + std::to_string(patch);
  return text;
}

Version parse_version(std::string_view text) {
  Version version;
  for (const std::string& piece : split(trim(text), ".")) {
    const std::optional<int> number = parse_int(piece);
    if (!number) return {};
    if (version.parts == 0) version.major = *number;
    if (version.parts == 1) version.minor = *number;
    if (version.parts == 2) version.patch = *number;
    if (version.parts < 3) ++version.parts;
  }
  return version;
}

Version leading_version(std::string_view text) {
  text = text.substr(0, text.find_first_not_of("0123456789."));
  while (ends_with(text, ".")) text.remove_suffix(1);
  return parse_version(text);
}

Version version_from_cuda_code(int code) {
  return code > 0 ? Version(code / 1000, code % 1000 / 10) : Version();
}

int compare_known(const Version& a, const Version& b) {
  return compare_numbers(a, b, a.parts < b.parts ? a.parts : b.parts);
}

bool operator<(const Version& a, const Version& b) { return compare_numbers(a, b, 3) < 0; }
bool operator==(const Version& a, const Version& b) { return compare_numbers(a, b, 3) == 0; }

bool VersionRange::contains(const Version& version) const {
  if (version < min) return false;
  return !max.known() || version < max || (max_included && version == max);
}

std::string VersionRange::str() const {
  if (!max.known()) return min.str() + " or newer";
  return min.str() + (max_included ? "..." : "...<") + max.str();
}

}  // namespace gpustack
