#include "model/doctor/framework_table.h"

#include "base/text.h"
#include "model/cuda_table.h"

namespace gpustack {
namespace {

constexpr const char* kPaddleVersionFiles = "paddle/version/__init__.py paddle/version.py";

// clang-format off
constexpr FrameworkRow kFrameworks[] = {
  {"PaddlePaddle", 2, "paddlepaddle-gpu", kPaddleVersionFiles,
   "paddle/base/libpaddle.so paddle/fluid/libpaddle.so paddle/fluid/core_avx.so "
   "paddle/fluid/core_noavx.so paddle/fluid/core.so",
   "libphi.so", "libcudnn.so libcublas.so",
   "FLAGS_cudnn_dir", "FLAGS_cuda_dir", "/usr/local/cuda/lib64", false, {}, "PADDLE FILES"},
  // Unverified: no wheel of this release was at hand.
  {"PaddlePaddle", 0, "paddlepaddle-gpu", kPaddleVersionFiles, "paddle/base/libpaddle.so",
   "libphi_core.so libphi.so", "libcudnn.so.{cudnn} libcublas.so.{cublas}",
   "FLAGS_cudnn_dir", "FLAGS_cublas_dir", "/usr/local/cuda/lib64", true, {}, "PADDLE"},
  {"PyTorch", 0, "torch", "torch/version.py",
   "torch/lib/libtorch_cuda_cu.so torch/lib/libtorch_cuda.so torch/lib/libcaffe2_gpu.so "
   "torch/lib/libtorch.so",
   "", "", "", "", "", true, {}, "FILES"},
  {"TensorFlow", 0, "tensorflow[and-cuda]",
   "tensorflow/python/platform/build_info.py tensorflow_core/python/platform/build_info.py",
   "tensorflow/libtensorflow_cc.so.2 tensorflow/python/_pywrap_tensorflow_internal.so "
   "tensorflow_core/python/_pywrap_tensorflow_internal.so",
   "libtensorflow_framework.so.2 libtensorflow_framework.so.1 libtensorflow_framework.so",
   "libcudart.so.{cudart} libcublas.so.{cublas} libcudnn.so.{cudnn}", "", "", "", false,
   {2, 14}, "FILES"},
  {"ONNX Runtime", 0, "onnxruntime-gpu",
   "onnxruntime/capi/build_and_package_info.py onnxruntime/capi/version_info.py "
   "onnxruntime/__init__.py",
   "onnxruntime/capi/libonnxruntime_providers_cuda.so", "", "", "", "", "", false, {}, "FILES"},
};
// clang-format on

}  // namespace

Table<FrameworkRow> framework_table() { return Table<FrameworkRow>(kFrameworks); }

const LibraryKind& cudnn_kind() { return *kind_with_key("CUDNN"); }

std::string opened_name(const std::string& pattern, const Version& cuda, const Version& cudnn) {
  const std::string level = compatibility_level(cuda).str();
  const bool level_known = cuda.major >= 11 || cuda.parts > 1;
  std::string name = pattern;
  if (cudnn.known()) name = replace_all(name, "{cudnn}", std::to_string(cudnn.major));
  if (level_known) {
    name = replace_all(name, "{cudart}", cuda.major == 11 ? "11.0" : level);
    name = replace_all(name, "{cublas}", cuda.major == 10 && cuda.minor > 0 ? "10" : level);
  }
  return contains(name, "{") ? "" : name;
}

}  // namespace gpustack
