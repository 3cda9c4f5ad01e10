#include "collectives.h"
#include "pattern.h"

namespace {

__global__ void fill_kernel(float* values, int count, int rank) {
  const int index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (index < count) values[index] = contribution(rank, index);
}

}  // namespace

cudaError_t fill(float* values, int count, int rank, cudaStream_t stream) {
  constexpr int kThreads = 256;
  fill_kernel<<<(count + kThreads - 1) / kThreads, kThreads, 0, stream>>>(values, count, rank);
  return cudaGetLastError();
}
