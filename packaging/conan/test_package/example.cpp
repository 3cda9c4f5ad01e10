#include <cuda_runtime_api.h>
#include <gpustack/config.h>

#include <cstdio>

int main() {
  std::printf("CUDA %d.%d: %s\n", GPUSTACK_CUDA_VERSION_MAJOR, GPUSTACK_CUDA_VERSION_MINOR,
              cudaGetErrorName(cudaSuccess));
  return CUDART_VERSION / 1000 == GPUSTACK_CUDA_VERSION_MAJOR ? 0 : 1;
}
