#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

namespace {

__global__ void leaky_kernel(const float* in, float* out, int64_t count, float slope) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) out[i] = in[i] < 0 ? in[i] * slope : in[i];
}

at::Tensor leaky_on_gpu(const at::Tensor& values, double slope) {
  const c10::cuda::CUDAGuard guard(values.device());
  const at::Tensor in = values.contiguous();
  at::Tensor out = at::empty_like(in);
  constexpr int64_t kThreads = 256;
  const int64_t blocks = in.numel() / kThreads + 1;
  leaky_kernel<<<blocks, kThreads, 0, c10::cuda::getCurrentCUDAStream()>>>(
      in.data_ptr<float>(), out.data_ptr<float>(), in.numel(), static_cast<float>(slope));
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

}  // namespace

TORCH_LIBRARY_IMPL(leaky, CUDA, library) { library.impl("apply", leaky_on_gpu); }
