// Runs a forward convolution with cuDNN on each visible GPU, and compares every element.
#include <cuda_runtime_api.h>
#include <gpustack/config.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>
#include <random>

#include "descriptors.h"

namespace {

constexpr int kSkipped = 77;
/// Each output sums 45 products of numbers in [-1, 1], so rounding stays far below this.
constexpr float kTolerance = 1e-4F;

void check(cudaError_t status, const char* what) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

using ::check;
using DeviceMemory = std::unique_ptr<void, cudaError_t (*)(void*)>;

DeviceMemory allocate(std::size_t bytes) {
  void* memory = nullptr;
  if (bytes > 0) check(cudaMalloc(&memory, bytes), "allocating");
  return {memory, cudaFree};
}

DeviceMemory upload(const std::vector<float>& values) {
  DeviceMemory memory = allocate(values.size() * sizeof(float));
  check(cudaMemcpy(memory.get(), values.data(), values.size() * sizeof(float),
                   cudaMemcpyHostToDevice),
        "uploading");
  return memory;
}

std::vector<float> random_values(std::size_t count, unsigned seed) {
  std::mt19937 generator(seed);
  std::uniform_real_distribution<float> distribution(-1, 1);
  std::vector<float> values(count);
  for (float& value : values) value = distribution(generator);
  return values;
}

cudnnConvolutionFwdAlgo_t choose_algorithm(cudnnHandle_t handle, const Descriptors& d) {
  std::array<cudnnConvolutionFwdAlgoPerf_t, 2 * std::size_t{CUDNN_CONVOLUTION_FWD_ALGO_COUNT}>
      ranked{};
  int count = 0;
  check(cudnnGetConvolutionForwardAlgorithm_v7(handle, d.input, d.filter, d.convolution, d.output,
                                               static_cast<int>(ranked.size()), &count,
                                               ranked.data()),
        "ranking the algorithms");
  for (int i = 0; i < count; ++i) {
    if (ranked[i].status == CUDNN_STATUS_SUCCESS) return ranked[i].algo;
  }
  return CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM;
}

std::vector<float> convolve_on_gpu(const std::vector<float>& input,
                                   const std::vector<float>& filter) {
  cudnnHandle_t handle = nullptr;
  check(cudnnCreate(&handle), "starting cuDNN");
  const Descriptors d(kExample);
  const cudnnConvolutionFwdAlgo_t algorithm = choose_algorithm(handle, d);
  std::size_t workspace_size = 0;
  check(cudnnGetConvolutionForwardWorkspaceSize(handle, d.input, d.filter, d.convolution, d.output,
                                                algorithm, &workspace_size),
        "sizing the workspace");

  // An element that is never written stays NaN, and fails the comparison.
  std::vector<float> output(kExample.output_size(), std::numeric_limits<float>::quiet_NaN());
  const DeviceMemory x = upload(input);
  const DeviceMemory w = upload(filter);
  const DeviceMemory y = upload(output);
  const DeviceMemory workspace = allocate(workspace_size);
  const float alpha = 1;
  const float beta = 0;
  check(
      cudnnConvolutionForward(handle, &alpha, d.input, x.get(), d.filter, w.get(), d.convolution,
                              algorithm, workspace.get(), workspace_size, &beta, d.output, y.get()),
      "convolving");
  check(cudaDeviceSynchronize(), "waiting for the convolution");
  check(cudaMemcpy(output.data(), y.get(), output.size() * sizeof(float), cudaMemcpyDeviceToHost),
        "downloading");
  check(cudnnDestroy(handle), "stopping cuDNN");
  return output;
}

bool passes_on(int device) {
  cudaDeviceProp properties{};
  check(cudaSetDevice(device), "choosing the GPU");
  check(cudaGetDeviceProperties(&properties, device), "reading the GPU's properties");
  const std::vector<float> input = random_values(kExample.input_size(), 1);
  const std::vector<float> filter = random_values(kExample.filter_size(), 2);
  const std::vector<float> expected = convolve_on_cpu(kExample, input, filter);
  const std::vector<float> actual = convolve_on_gpu(input, filter);

  float largest = 0;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const float error = std::fabs(actual[i] - expected[i]);
    if (std::isnan(error) || error > kTolerance) ++wrong;
    largest = std::isnan(error) ? std::numeric_limits<float>::infinity() : std::max(largest, error);
  }
  std::printf("cuDNN %zu on %s (%d.%d): %zu of %zu elements wrong, largest error %g\n",
              cudnnGetVersion(), properties.name, properties.major, properties.minor, wrong,
              expected.size(), largest);
  return wrong == 0;
}

}  // namespace

int main() {
  int devices = 0;
  const cudaError_t status = cudaGetDeviceCount(&devices);
  if (status != cudaSuccess || devices == 0) {
    const char* required = std::getenv("GPUSTACK_REQUIRE_GPU");
    const bool must_run = required != nullptr && std::strcmp(required, "1") == 0;
    std::printf("%s: no usable GPU (%s)\n",
                must_run ? "FAILED, since GPUSTACK_REQUIRE_GPU=1" : "skipped",
                cudaGetErrorString(status));
    return must_run ? EXIT_FAILURE : kSkipped;
  }
  bool passed = true;
  for (int device = 0; device < devices; ++device) passed &= passes_on(device);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
