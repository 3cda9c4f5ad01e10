// Needs no GPU: the real cuDNN loads, is the one that was configured, and accepts our
// descriptors; and what the device tests compare with is right.
#include <gpustack/config.h>

#include <cmath>
#include <cstdio>

#include "half.h"
#include "legacy_descriptors.h"

#if GPUSTACK_CUDNN_AT_LEAST(8, 0, 0)
#include "graph_execution.h"
#endif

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

bool comparison_sees_errors() {
  return largest_error({1, 2}, {1, 2}) == 0 && largest_error({1, 0, 4}, {1, 2, 3}) == 2 &&
         std::isinf(largest_error({NAN, 2}, {1, 2})) && std::isinf(largest_error({1}, {1, 2}));
}

/// Two images of two channels and three pixels.
bool layouts_are_right() {
  const std::vector<float> nchw{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  const std::vector<float> nhwc{1, 4, 2, 5, 3, 6, 7, 10, 8, 11, 9, 12};
  return to_nhwc(nchw, 2, 3) == nhwc && to_nchw(nhwc, 2, 3) == nchw;
}

bool halves_are_right() {
  const std::vector<float> values{0, 1, -2.5F, 65504, std::ldexp(1.0F, -24)};
  const std::vector<Half> halves{0, 0x3C00, 0xC100, 0x7BFF, 1};
  return to_halves(values) == halves && from_halves(halves) == values &&
         to_half(0.9999F) == 0x3C00 && std::isnan(from_half(0xFFFF));
}

/// TF32 keeps as many digits as FP16, so rounding to FP16 shows the error of both.
bool tolerances_tell_the_precisions_apart() {
  const auto rounded = [](const std::vector<float>& values) {
    return from_halves(to_halves(values));
  };
  const std::vector<float> input = random_values(kExample.input_size(), 1);
  const std::vector<float> filter = random_values(kExample.filter_size(), 2);
  const std::vector<float> exact = convolve_on_cpu(kExample, input, filter);
  const std::vector<float> coarse = convolve_on_cpu(kExample, rounded(input), rounded(filter));
  std::vector<float> damaged = filter;
  damaged.back() += 1;
  return largest_error(coarse, exact) > kFp32Tolerance &&
         largest_error(rounded(coarse), exact) < kFp16Tolerance / 4 &&
         largest_error(convolve_on_cpu(kExample, input, damaged), exact) > kFp16Tolerance;
}

#if GPUSTACK_CUDNN_AT_LEAST(8, 0, 0)
/// All that comes before the graph itself, which needs a handle and so a GPU.
bool output_strides_are(Precision precision, const std::array<std::int64_t, 4>& expected) {
  const GraphDescriptors descriptors(kExample, precision);
  std::array<float, 3> tensors{};
  variant_pack(tensors.data(), &tensors[1], &tensors[2], nullptr);
  std::array<std::int64_t, 4> strides{};
  descriptors.output.read(CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, strides.size(),
                          strides.data());
  return strides == expected;
}

bool engines_are_filtered() {
  const NumericalNotes plain{CUDNN_NUMERICAL_NOTE_NONDETERMINISTIC};
  const NumericalNotes tensor_cores{CUDNN_NUMERICAL_NOTE_TENSOR_CORE};
  const NumericalNotes rounding{CUDNN_NUMERICAL_NOTE_DOWN_CONVERT_INPUTS};
  return engine_suits(plain, Precision::Fp32) && !engine_suits(tensor_cores, Precision::Fp32) &&
         !engine_suits(rounding, Precision::Fp32) && engine_suits(tensor_cores, Precision::Fp16) &&
         !engine_suits(plain, Precision::Fp16);
}
#endif

}  // namespace

int main() {
  const std::array<int, 4> known{2, 32, 6, 5};
  const std::array<int, 4> ours{kExample.images, kExample.filters, kExample.out_height(),
                                kExample.out_width()};
  bool passed = expect(version_matches(), "the loaded cuDNN is the configured one");
  passed &= expect(padding_and_stride_are_right(), "the reference pads and strides");
  passed &= expect(channels_and_images_are_right(), "the reference sums over channels");
  passed &= expect(ours == known, "the reference's output is 2x32x6x5");
  passed &= expect(LegacyDescriptors(kExample).output_shape == known, "cuDNN's output is 2x32x6x5");
  passed &= expect(comparison_sees_errors(), "the comparison sees wrong and unwritten elements");
  passed &= expect(layouts_are_right(), "NCHW and NHWC convert to each other");
  passed &= expect(halves_are_right(), "FP32 and FP16 convert to each other");
  passed &= expect(tolerances_tell_the_precisions_apart(), "the tolerances fit the precisions");
#if GPUSTACK_CUDNN_AT_LEAST(8, 0, 0)
  passed &= expect(output_strides_are(Precision::Fp32, {960, 30, 5, 1}),
                   "the graph API accepts the convolution in FP32, as NCHW");
  passed &= expect(output_strides_are(Precision::Fp16, {960, 1, 160, 32}),
                   "the graph API accepts the convolution in FP16, as NHWC");
  passed &= expect(engines_are_filtered(), "FP32 avoids tensor cores, and FP16 needs them");
#endif
  return passed ? 0 : 1;
}
