#include "reference.h"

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

}  // namespace

std::size_t Convolution::input_size() const { return product(images, channels, height, width); }

std::size_t Convolution::filter_size() const {
  return product(filters, channels, filter_height, filter_width);
}

std::size_t Convolution::output_size() const {
  return product(images, filters, out_height(), out_width());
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
