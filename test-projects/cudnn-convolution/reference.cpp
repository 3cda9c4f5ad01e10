#include "reference.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace {

std::size_t product(int a, int b, int c, int d) { return static_cast<std::size_t>(a) * b * c * d; }

float output_at(const Convolution& s, const float* image, const float* filter, int row,
                int column) {
  double sum = 0;
  for (int c = 0; c < s.channels; ++c) {
    for (int r = 0; r < s.filter_height; ++r) {
      for (int q = 0; q < s.filter_width; ++q) {
        const int y = row * s.stride_height - s.pad_height + r;
        const int x = column * s.stride_width - s.pad_width + q;
        if (y < 0 || y >= s.height || x < 0 || x >= s.width) continue;
        sum += static_cast<double>(image[(c * s.height + y) * s.width + x]) *
               filter[(c * s.filter_height + r) * s.filter_width + q];
      }
    }
  }
  return static_cast<float>(sum);
}

std::vector<float> transpose_each(const std::vector<float>& matrices, std::size_t rows,
                                  std::size_t columns) {
  std::vector<float> transposed(matrices.size());
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    const std::size_t within = i % (rows * columns);
    transposed[i - within + within % columns * rows + within / columns] = matrices[i];
  }
  return transposed;
}

}  // namespace

std::size_t Convolution::input_size() const { return product(images, channels, height, width); }

std::size_t Convolution::filter_size() const {
  return product(filters, channels, filter_height, filter_width);
}

std::size_t Convolution::output_size() const {
  return product(images, filters, out_height(), out_width());
}

std::vector<float> random_values(std::size_t count, unsigned seed) {
  std::mt19937 generator(seed);
  std::uniform_real_distribution<float> distribution(-1, 1);
  std::vector<float> values(count);
  for (float& value : values) value = distribution(generator);
  return values;
}

std::vector<float> convolve_on_cpu(const Convolution& shape, const std::vector<float>& input,
                                   const std::vector<float>& filter) {
  std::vector<float> output;
  output.reserve(shape.output_size());
  for (int n = 0; n < shape.images; ++n) {
    const float* image = &input[product(n, shape.channels, shape.height, shape.width)];
    for (int k = 0; k < shape.filters; ++k) {
      const float* weights =
          &filter[product(k, shape.channels, shape.filter_height, shape.filter_width)];
      for (int row = 0; row < shape.out_height(); ++row) {
        for (int column = 0; column < shape.out_width(); ++column) {
          output.push_back(output_at(shape, image, weights, row, column));
        }
      }
    }
  }
  return output;
}

float largest_error(const std::vector<float>& actual, const std::vector<float>& expected) {
  if (actual.size() != expected.size()) return std::numeric_limits<float>::infinity();
  float largest = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (std::isnan(actual[i])) return std::numeric_limits<float>::infinity();
    largest = std::max(largest, std::fabs(actual[i] - expected[i]));
  }
  return largest;
}

std::vector<float> to_nhwc(const std::vector<float>& nchw, int channels, int pixels) {
  return transpose_each(nchw, channels, pixels);
}

std::vector<float> to_nchw(const std::vector<float>& nhwc, int channels, int pixels) {
  return transpose_each(nhwc, pixels, channels);
}
