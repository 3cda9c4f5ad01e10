#include <NvInfer.h>
#include <cudnn.h>
#include <gpustack/config.h>
#include <nccl.h>

#include <cstdio>

static_assert(GPUSTACK_HAVE_CUDNN && GPUSTACK_HAVE_NCCL && GPUSTACK_HAVE_TENSORRT, "");
static_assert(GPUSTACK_CUDA_AT_LEAST(13, 0, 1) && GPUSTACK_CUDNN_AT_LEAST(9, 19, 0), "");
static_assert(GPUSTACK_NCCL_AT_LEAST(2, 28, 9) && GPUSTACK_TENSORRT_AT_LEAST(10, 13, 2), "");

#define PRINT_VERSION(name)                                                                  \
  std::printf("%d.%d.%d ", GPUSTACK_##name##_VERSION_MAJOR, GPUSTACK_##name##_VERSION_MINOR, \
              GPUSTACK_##name##_VERSION_PATCH)

int main() {
  PRINT_VERSION(CUDA);
  PRINT_VERSION(CUDNN);
  PRINT_VERSION(NCCL);
  PRINT_VERSION(TENSORRT);
  std::printf("%s %d %s", GPUSTACK_CUDA_ARCHITECTURES, GPUSTACK_MIN_COMPUTE_CAPABILITY,
              stand_in_cudnn());
}
