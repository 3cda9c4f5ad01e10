#include "half.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace {

constexpr int kSignBit = 0x8000;
constexpr int kFractionBits = 10;
constexpr int kLeadingOne = 1 << kFractionBits;
constexpr int kLowestExponent = -14;
constexpr int kSpecialExponentField = 31;

}  // namespace

Half to_half(float value) {
  const int exponent = std::max(std::ilogb(value), kLowestExponent);
  const auto significand =
      static_cast<int>(std::lrint(std::ldexp(std::fabs(value), kFractionBits - exponent)));
  // The significand's leading one, if it has one, carries into the exponent field.
  const int magnitude = (exponent - kLowestExponent) * kLeadingOne + significand;
  return static_cast<Half>(std::signbit(value) ? kSignBit + magnitude : magnitude);
}

float from_half(Half bits) {
  const int field = bits % kSignBit / kLeadingOne;
  const int fraction = bits % kLeadingOne;
  float magnitude = std::numeric_limits<float>::quiet_NaN();
  if (field != kSpecialExponentField) {
    magnitude = std::ldexp(static_cast<float>(field == 0 ? fraction : kLeadingOne + fraction),
                           std::max(field - 1, 0) + kLowestExponent - kFractionBits);
  } else if (fraction == 0) {
    magnitude = std::numeric_limits<float>::infinity();
  }
  return bits >= kSignBit ? -magnitude : magnitude;
}

std::vector<Half> to_halves(const std::vector<float>& values) {
  std::vector<Half> halves(values.size());
  std::transform(values.begin(), values.end(), halves.begin(), to_half);
  return halves;
}

std::vector<float> from_halves(const std::vector<Half>& halves) {
  std::vector<float> values(halves.size());
  std::transform(halves.begin(), halves.end(), values.begin(), from_half);
  return values;
}
