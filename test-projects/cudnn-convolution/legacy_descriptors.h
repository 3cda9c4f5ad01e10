#pragma once

#include <cudnn.h>

#include <array>

#include "reference.h"

/// The legacy API's description of a convolution. Making one needs no GPU.
struct LegacyDescriptors {
  explicit LegacyDescriptors(const Convolution& shape);
  ~LegacyDescriptors();
  LegacyDescriptors(const LegacyDescriptors&) = delete;
  LegacyDescriptors& operator=(const LegacyDescriptors&) = delete;

  cudnnTensorDescriptor_t input = nullptr;
  cudnnFilterDescriptor_t filter = nullptr;
  cudnnConvolutionDescriptor_t convolution = nullptr;
  cudnnTensorDescriptor_t output = nullptr;
  std::array<int, 4> output_shape{};  ///< NCHW, as cuDNN works it out.
};
