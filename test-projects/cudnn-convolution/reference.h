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

/// Nothing is square, so that swapping any two dimensions changes the result.
constexpr Convolution kExample{2, 3, 11, 14, 4, 3, 5, 1, 2, 2, 3};

std::vector<float> convolve_on_cpu(const Convolution& shape, const std::vector<float>& input,
                                   const std::vector<float>& filter);
