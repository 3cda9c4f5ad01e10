#include <cudnn.h>
#include <gpustack/config.h>
#include <nccl.h>

#include <cstdio>

__global__ void kernel(int* out) { *out = GPUSTACK_MIN_COMPUTE_CAPABILITY; }

int main() {
  int nccl = 0;
  ncclGetVersion(&nccl);
  std::printf("cuDNN %zu, NCCL %d, built for %s\n", cudnnGetVersion(), nccl,
              GPUSTACK_CUDA_ARCHITECTURES);
  return cudnnGetVersion() == CUDNN_VERSION && nccl == NCCL_VERSION_CODE ? 0 : 1;
}
