#include "legacy_descriptors.h"

#include <gpustack/config.h>

#include "check.h"

LegacyDescriptors::LegacyDescriptors(const Convolution& shape) {
  check(cudnnCreateTensorDescriptor(&input), "creating the input");
  check(cudnnSetTensor4dDescriptor(input, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, shape.images,
                                   shape.channels, shape.height, shape.width),
        "describing the input");
  check(cudnnCreateFilterDescriptor(&filter), "creating the filter");
  check(cudnnSetFilter4dDescriptor(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, shape.filters,
                                   shape.channels, shape.filter_height, shape.filter_width),
        "describing the filter");
  check(cudnnCreateConvolutionDescriptor(&convolution), "creating the convolution");
  check(cudnnSetConvolution2dDescriptor(convolution, shape.pad_height, shape.pad_width,
                                        shape.stride_height, shape.stride_width, 1, 1,
                                        CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT),
        "describing the convolution");
#if GPUSTACK_CUDNN_AT_LEAST(8, 0, 0)
  // From Ampere on, the default rounds floats to TF32, which keeps only three digits.
  check(cudnnSetConvolutionMathType(convolution, CUDNN_FMA_MATH), "asking for full precision");
#endif
  int n = 0;
  int c = 0;
  int h = 0;
  int w = 0;
  check(cudnnGetConvolution2dForwardOutputDim(convolution, input, filter, &n, &c, &h, &w),
        "working out the output's shape");
  output_shape = {n, c, h, w};
  check(cudnnCreateTensorDescriptor(&output), "creating the output");
  check(cudnnSetTensor4dDescriptor(output, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, n, c, h, w),
        "describing the output");
}

LegacyDescriptors::~LegacyDescriptors() {
  cudnnDestroyTensorDescriptor(output);
  cudnnDestroyConvolutionDescriptor(convolution);
  cudnnDestroyFilterDescriptor(filter);
  cudnnDestroyTensorDescriptor(input);
}
