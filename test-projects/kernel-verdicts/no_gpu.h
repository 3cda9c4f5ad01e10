#pragma once

#include <cuda_runtime_api.h>

/// The runtime calls a driver "insufficient" even when there is none.
inline const char* why_no_gpu(cudaError_t status) {
  int driver = 0;
  const bool no_driver = status == cudaErrorInsufficientDriver &&
                         cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0;
  return no_driver ? "no NVIDIA driver was found" : cudaGetErrorString(status);
}
