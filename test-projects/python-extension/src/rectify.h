#pragma once

#include <cuda_runtime_api.h>

/// Sets the negative ones of these values on the device to zero.
cudaError_t rectify(float* values, int count);
