// What the device tests share.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "check.h"

constexpr int kSkipped = 77;

using DeviceMemory = std::unique_ptr<void, cudaError_t (*)(void*)>;

/// All its bits are set, which is NaN, so an element that is never written fails a comparison.
DeviceMemory allocate(std::size_t bytes);

template <typename Number>
DeviceMemory upload(const std::vector<Number>& values) {
  const std::size_t bytes = values.size() * sizeof(Number);
  DeviceMemory memory = allocate(bytes);
  check(cudaMemcpy(memory.get(), values.data(), bytes, cudaMemcpyHostToDevice), "uploading");
  return memory;
}

template <typename Number>
std::vector<Number> download(const DeviceMemory& memory, std::size_t count) {
  std::vector<Number> values(count);
  check(cudaDeviceSynchronize(), "waiting for the convolution");
  check(cudaMemcpy(values.data(), memory.get(), count * sizeof(Number), cudaMemcpyDeviceToHost),
        "downloading");
  return values;
}

/// One way to compute kExample on a GPU.
struct Method {
  const char* name;
  /// Takes and gives NCHW tensors.
  std::vector<float> (*convolve)(cudnnHandle_t handle, const std::vector<float>& input,
                                 const std::vector<float>& filter);
  float tolerance;
  bool needs_tensor_cores;
};

/// Compares every element with the CPU's, on each visible GPU, and returns the exit status. With
/// no GPU that is skipped, or with GPUSTACK_REQUIRE_GPU=1 failed.
int test_on_each_gpu(const Method& method);
