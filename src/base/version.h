#pragma once

#include <string>
#include <string_view>

namespace gpustack {

/// A dotted version that remembers how many of its numbers are known.
struct Version {
  int major = 0;
  int minor = 0;
  int patch = 0;
  int parts = 0;  ///< 0 means unknown: 0 is a real minor or patch number.

  constexpr Version() = default;
  constexpr explicit Version(int x) : major{x}, parts{1} {}
  constexpr Version(int x, int y) : major{x}, minor{y}, parts{2} {}
  constexpr Version(int x, int y, int z) : major{x}, minor{y}, patch{z}, parts{3} {}

  [[nodiscard]] constexpr bool known() const { return parts > 0; }
  /// Major and minor only.
  [[nodiscard]] Version release() const;
  [[nodiscard]] std::string str() const;
};

/// Parses the whole of `text`; numbers after the third are dropped. Unknown if malformed.
Version parse_version(std::string_view text);
/// Parses the version that `text` starts with.
Version leading_version(std::string_view text);
/// Decodes CUDA's integer form, in which 12090 is 12.9.
Version version_from_cuda_code(int code);

/// Compares only the numbers that both sides know, so that 535 equals 535.104.
int compare_known(const Version& a, const Version& b);

// These read a missing number as 0.
bool operator<(const Version& a, const Version& b);
bool operator==(const Version& a, const Version& b);
inline bool operator!=(const Version& a, const Version& b) { return !(a == b); }
inline bool operator>(const Version& a, const Version& b) { return b < a; }
inline bool operator<=(const Version& a, const Version& b) { return !(b < a); }
inline bool operator>=(const Version& a, const Version& b) { return !(a < b); }

/// A minimum, or a range as find_package() writes it: `8.9...9.2` or `8.9...<10`.
struct VersionRange {
  Version min;
  Version max;
  bool max_included = true;

  [[nodiscard]] bool contains(const Version& version) const;
  [[nodiscard]] std::string str() const;
};

}  // namespace gpustack
