#pragma once

#include <cstdint>
#include <vector>

/// The bits of an FP16 number. cuda_fp16.h needs headers that an installation with no nvcc may
/// lack.
using Half = std::uint16_t;

/// The nearest FP16 number. `value` must be within FP16's range.
Half to_half(float value);
float from_half(Half bits);

std::vector<Half> to_halves(const std::vector<float>& values);
std::vector<float> from_halves(const std::vector<Half>& halves);
