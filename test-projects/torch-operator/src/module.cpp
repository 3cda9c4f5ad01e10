#include <ATen/core/Tensor.h>
#include <torch/csrc/utils/pybind.h>
#include <torch/library.h>

namespace {

at::Tensor leaky_on_cpu(const at::Tensor& values, double slope) {
  return values.clamp_min(0).add(values.clamp_max(0), slope);
}

}  // namespace

TORCH_LIBRARY(leaky, library) {
  library.def("apply(Tensor values, float slope) -> Tensor");
  library.impl("apply", c10::DispatchKey::CPU, leaky_on_cpu);
}

// A function that takes a tensor from Python needs libtorch_python.
PYBIND11_MODULE(_native, module) {
  module.def("is_contiguous", [](const at::Tensor& tensor) { return tensor.is_contiguous(); });
}
