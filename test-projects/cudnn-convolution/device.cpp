#include "device.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "reference.h"

namespace {

constexpr int kFirstMajorWithTensorCores = 7;

/// The runtime calls a driver "insufficient" even when there is none.
const char* why_no_gpu(cudaError_t status) {
  int driver = 0;
  const bool no_driver = status == cudaErrorInsufficientDriver &&
                         cudaDriverGetVersion(&driver) == cudaSuccess && driver == 0;
  return no_driver ? "no NVIDIA driver was found" : cudaGetErrorString(status);
}

int without_gpu(const char* reason) {
  const char* required = std::getenv("GPUSTACK_REQUIRE_GPU");
  const bool must_run = required != nullptr && std::strcmp(required, "1") == 0;
  std::printf("%s: no usable GPU (%s)\n",
              must_run ? "FAILED, since GPUSTACK_REQUIRE_GPU=1" : "skipped", reason);
  return must_run ? EXIT_FAILURE : kSkipped;
}

bool is_right(const Method& method) {
  const std::vector<float> input = random_values(kExample.input_size(), 1);
  const std::vector<float> filter = random_values(kExample.filter_size(), 2);
  cudnnHandle_t handle = nullptr;
  check(cudnnCreate(&handle), "starting cuDNN");
  const float error = largest_error(method.convolve(handle, input, filter),
                                    convolve_on_cpu(kExample, input, filter));
  check(cudnnDestroy(handle), "stopping cuDNN");
  const bool right = error <= method.tolerance;
  std::printf("%s: largest error %g, allowed %g\n", right ? "ok" : "FAILED", error,
              method.tolerance);
  return right;
}

}  // namespace

DeviceMemory allocate(std::size_t bytes) {
  void* memory = nullptr;
  if (bytes > 0) {
    check(cudaMalloc(&memory, bytes), "allocating");
    check(cudaMemset(memory, 0xFF, bytes), "clearing");
  }
  return {memory, cudaFree};
}

int test_on_each_gpu(const Method& method) {
  // cuDNN aborts when it cannot load one of its parts, and a buffer's text would then be lost.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  int devices = 0;
  const cudaError_t status = cudaGetDeviceCount(&devices);
  if (status != cudaSuccess || devices == 0) return without_gpu(why_no_gpu(status));

  bool tested = false;
  bool passed = true;
  for (int device = 0; device < devices; ++device) {
    cudaDeviceProp gpu{};
    check(cudaGetDeviceProperties(&gpu, device), "reading the GPU's properties");
    if (method.needs_tensor_cores && gpu.major < kFirstMajorWithTensorCores) {
      std::printf("%s (%d.%d) has no tensor cores\n", gpu.name, gpu.major, gpu.minor);
      continue;
    }
    std::printf("cuDNN %zu, %s, on %s (%d.%d)\n", cudnnGetVersion(), method.name, gpu.name,
                gpu.major, gpu.minor);
    check(cudaSetDevice(device), "choosing the GPU");
    passed &= is_right(method);
    tested = true;
  }
  if (!tested) {
    std::puts("skipped: tensor cores need compute capability 7.0");
    return kSkipped;
  }
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
