#pragma once

#include <cudnn.h>

#include <cstddef>

/// The bytes that cuDNN needs for a dense NCHW tensor; 0 if it refuses the shape.
std::size_t tensor_bytes(cudnnDataType_t type, int n, int c, int h, int w);
