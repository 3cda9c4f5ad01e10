// Needs no GPU: the real cuDNN loads, is the one that was configured, and agrees on the shape.
#include <gpustack/config.h>

#include <cstdio>

#include "descriptors.h"

namespace {

bool expect(bool holds, const char* what) {
  std::printf("%s: %s\n", holds ? "ok" : "FAILED", what);
  return holds;
}

bool version_matches() {
#if GPUSTACK_CUDNN_AT_LEAST(9, 0, 0)
  constexpr std::size_t kPerMajor = 10000;
#else
  constexpr std::size_t kPerMajor = 1000;
#endif
  const std::size_t configured = GPUSTACK_CUDNN_VERSION_MAJOR * kPerMajor +
                                 GPUSTACK_CUDNN_VERSION_MINOR * std::size_t{100} +
                                 GPUSTACK_CUDNN_VERSION_PATCH;
  std::printf("cuDNN: loaded %zu, configured %zu\n", cudnnGetVersion(), configured);
  return cudnnGetVersion() == configured && CUDNN_VERSION == configured;
}

/// A 3x3 image, padded by 1, under a 2x2 filter that moves by 2.
bool padding_and_stride_are_right() {
  const Convolution shape{1, 1, 3, 3, 1, 2, 2, 1, 1, 2, 2};
  const std::vector<float> expected{1 * 4, 2 * 3 + 3 * 4, 4 * 2 + 7 * 4,
                                    5 * 1 + 6 * 2 + 8 * 3 + 9 * 4};
  return convolve_on_cpu(shape, {1, 2, 3, 4, 5, 6, 7, 8, 9}, {1, 2, 3, 4}) == expected;
}

/// Two images of two channels and one pixel, under two filters.
bool channels_and_images_are_right() {
  const Convolution shape{2, 2, 1, 1, 2, 1, 1, 0, 0, 1, 1};
  return convolve_on_cpu(shape, {1, 2, 3, 4}, {1, 10, 100, 1000}) ==
         std::vector<float>{21, 2100, 43, 4300};
}

}  // namespace

int main() {
  const std::array<int, 4> known{2, 4, 6, 5};
  const std::array<int, 4> ours{kExample.images, kExample.filters, kExample.out_height(),
                                kExample.out_width()};
  bool passed = expect(version_matches(), "the loaded cuDNN is the configured one");
  passed &= expect(padding_and_stride_are_right(), "the reference pads and strides");
  passed &= expect(channels_and_images_are_right(), "the reference sums over channels");
  passed &= expect(ours == known, "the reference's output is 2x4x6x5");
  passed &= expect(Descriptors(kExample).output_shape == known, "cuDNN's output is 2x4x6x5");
  return passed ? 0 : 1;
}
