// Asks each library that the build found for its major version.
#include <cuda_runtime_api.h>
#include <gpustack/config.h>

#include <cstdio>

#if GPUSTACK_HAVE_CUDNN
#include <cudnn.h>
#endif
#if GPUSTACK_NCCL_AT_LEAST(2, 3, 0)
#include <nccl.h>
#endif
#if GPUSTACK_HAVE_TENSORRT
#include <NvInfer.h>
#endif

namespace {

bool agrees(const char* name, int actual, int configured) {
  std::printf("%s: major version %d, configured %d\n", name, actual, configured);
  return actual == configured;
}

}  // namespace

int main() {
  bool passed = agrees("CUDA", CUDART_VERSION / 1000, GPUSTACK_CUDA_VERSION_MAJOR);
  passed &= cudaGetErrorString(cudaSuccess) != nullptr;
#if GPUSTACK_HAVE_CUDNN
  int cudnn = 0;
  cudnnGetProperty(MAJOR_VERSION, &cudnn);
  passed &= agrees("cuDNN", cudnn, GPUSTACK_CUDNN_VERSION_MAJOR);
#endif
#if GPUSTACK_NCCL_AT_LEAST(2, 3, 0)
  int nccl = 0;
  ncclGetVersion(&nccl);
  passed &= agrees("NCCL", nccl / (GPUSTACK_NCCL_AT_LEAST(2, 9, 0) ? 10000 : 1000),
                   GPUSTACK_NCCL_VERSION_MAJOR);
#endif
#if GPUSTACK_HAVE_TENSORRT
  passed &= agrees("TensorRT",
                   getInferLibVersion() / (GPUSTACK_TENSORRT_AT_LEAST(10, 0, 0) ? 10000 : 1000),
                   GPUSTACK_TENSORRT_VERSION_MAJOR);
#endif
  return passed ? 0 : 1;
}
