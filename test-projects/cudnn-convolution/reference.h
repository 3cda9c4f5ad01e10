#pragma once

#include <cstddef>
#include <vector>

/// A 2-D cross-correlation, as in deep learning, on NCHW tensors with KCRS filters.
struct Convolution {
  int images, channels, height, width;
  int filters, filter_height, filter_width;
  int pad_height, pad_width;
  int stride_height, stride_width;

  int out_height() const { return (height + 2 * pad_height - filter_height) / stride_height + 1; }
  int out_width() const { return (width + 2 * pad_width - filter_width) / stride_width + 1; }
  std::size_t input_size() const;
  std::size_t filter_size() const;
  std::size_t output_size() const;
};

/// Nothing is square, so that swapping any two dimensions changes the result. Tensor cores want
/// the channels and the filters in multiples of 8.
constexpr Convolution kExample{2, 16, 11, 14, 32, 3, 5, 1, 2, 2, 3};

/// Each output sums 240 products of numbers in [-1, 1]. FP32's rounding stays far below this, and
/// TF32's does not.
constexpr float kFp32Tolerance = 1e-4F;
/// Outputs reach about 20, where FP16's numbers are 1/64 apart, and an engine may round partial
/// sums too. One lost product can be 1.
constexpr float kFp16Tolerance = 0.1F;

/// Numbers in [-1, 1].
std::vector<float> random_values(std::size_t count, unsigned seed);

std::vector<float> convolve_on_cpu(const Convolution& shape, const std::vector<float>& input,
                                   const std::vector<float>& filter);

/// Infinite if an element is NaN or the sizes differ.
float largest_error(const std::vector<float>& actual, const std::vector<float>& expected);

// `pixels` is the height times the width.
std::vector<float> to_nhwc(const std::vector<float>& nchw, int channels, int pixels);
std::vector<float> to_nchw(const std::vector<float>& nhwc, int channels, int pixels);
