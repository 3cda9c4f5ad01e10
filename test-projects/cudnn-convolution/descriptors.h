#pragma once

#include <cudnn.h>

#include <array>

#include "reference.h"

/// Ends the program, naming `what`, unless cuDNN succeeded.
void check(cudnnStatus_t status, const char* what);

/// cuDNN's description of a convolution. Making one needs no GPU.
struct Descriptors {
  explicit Descriptors(const Convolution& shape);
  ~Descriptors();
  Descriptors(const Descriptors&) = delete;
  Descriptors& operator=(const Descriptors&) = delete;

  cudnnTensorDescriptor_t input = nullptr;
  cudnnFilterDescriptor_t filter = nullptr;
  cudnnConvolutionDescriptor_t convolution = nullptr;
  cudnnTensorDescriptor_t output = nullptr;
  std::array<int, 4> output_shape{};  ///< NCHW, as cuDNN works it out.
};
