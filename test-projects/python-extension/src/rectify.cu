#include "rectify.h"

namespace {

__global__ void rectify_kernel(float* values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count && values[i] < 0) values[i] = 0;
}

}  // namespace

cudaError_t rectify(float* values, int count) {
  constexpr int kThreads = 128;
  rectify_kernel<<<(count + kThreads - 1) / kThreads, kThreads>>>(values, count);
  return cudaGetLastError();
}
