#include "model/framework_table.h"

#include "model/toolkit_library_table.h"

namespace gpustack {
namespace {

FrameworkRow named(const char* title, const char* name, const char* package) {
  FrameworkRow row;
  row.title = title;
  row.name = name;
  row.package = package;
  row.source = "FILES";
  return row;
}

/// Unverified: no wheel of this release was at hand. It sets its own flags to the wheels'
/// directories.
FrameworkRow paddle(bool windows) {
  FrameworkRow row = named("PaddlePaddle", "paddle", "paddlepaddle-gpu");
  row.source = "PADDLE";
  row.other_names = "paddlepaddle paddlepaddle-gpu";
  row.index = "https://www.paddlepaddle.org.cn/packages/stable/cu{cuda}/";
  row.version_files = "paddle/version/__init__.py paddle/version.py";
  row.opens = "cudnn cublas";
  row.traits = kFindsWheels;
  if (windows) {
    row.binaries = "paddle/base/libpaddle.pyd paddle/fluid/libpaddle.pyd paddle/fluid/core_avx.pyd";
    row.dll_folders = "paddle/libs paddle/base paddle/fluid";
    return row;
  }
  row.binaries = "paddle/base/libpaddle.so";
  row.openers = "libphi_core.so libphi.so";
  row.cudnn_fallback = "/usr/local/cuda/lib64";
  return row;
}

FrameworkRow old_paddle(bool windows) {
  FrameworkRow row = paddle(windows);
  row.source = "PADDLE FILES";
  row.last_major = 2;
  row.opens_later = "cublasLt curand cusolver cusparse cufft";
  row.traits = windows ? 0 : kOpensPlainNames;
  row.cudnn_variable = "FLAGS_cudnn_dir";
  row.cuda_variable = "FLAGS_cuda_dir";
  if (windows) return row;
  row.binaries =
      "paddle/base/libpaddle.so paddle/fluid/libpaddle.so paddle/fluid/core_avx.so "
      "paddle/fluid/core_noavx.so paddle/fluid/core.so";
  row.openers = "libphi.so";
  return row;
}

FrameworkRow torch(bool windows) {
  FrameworkRow row = named("PyTorch", "torch", "torch");
  row.other_names = "pytorch";
  row.index = "https://download.pytorch.org/whl/cu{cuda}";
  row.version_files = "torch/version.py";
  row.global = "libtorch_global_deps.so";
  row.libraries = "libc10. libc10_cuda. libtorch. libtorch_ c10. c10_cuda. torch. torch_";
  row.companions = "torchvision torchaudio";
  row.traits = kChecksCudnnMinor | kBuildsExtensions | kTagsVersions;
  if (windows) {
    row.binaries = "torch/lib/torch_cuda_cu.dll torch/lib/torch_cuda.dll torch/lib/torch.dll";
    row.before = "torch/lib/*.dll";
    row.dll_folders = "torch/lib $CUDA_PATH_V{cuda}/bin";
    row.traits |= kAlsoTriesPath | kCpuOnlyOnPyPi | kBundlesCudnn;
    return row;
  }
  row.binaries =
      "torch/lib/libtorch_cuda_cu.so torch/lib/libtorch_cuda.so torch/lib/libcaffe2_gpu.so "
      "torch/lib/libtorch.so";
  row.before = "torch/lib/libtorch_global_deps.so torch/lib/libc10.so torch/lib/libtorch_python.so";
  row.later = "torch/lib/libtorch_cuda_linalg.so torch/lib/libcaffe2_nvrtc.so";
  row.traits |= kFindsWheels;
  return row;
}

FrameworkRow tensorflow(bool windows) {
  FrameworkRow row = named("TensorFlow", "tensorflow", "tensorflow[and-cuda]");
  row.other_names = "tf tensorflow-gpu";
  row.version_files =
      "tensorflow/python/platform/build_info.py tensorflow_core/python/platform/build_info.py "
      "tensorflow/include/third_party/gpus/cuda/cuda_config.h";
  row.traits = kChecksCudnnMinor | kUsesXla;
  row.libraries = "libtensorflow_framework. libtensorflow_cc.";
  if (windows) {
    row.binaries = "tensorflow/python/_pywrap_tensorflow_internal.pyd";
    row.opens = "cudart cublas cublasLt cufft curand cusolver cusparse cudnn";
    row.without_gpu_build =
        "TensorFlow has no GPU build for Windows after 2.10: install it in WSL 2, or use "
        "tensorflow==2.10.1 with Python 3.10";
    return row;
  }
  row.binaries =
      "tensorflow/libtensorflow_cc.so.2 tensorflow/python/_pywrap_tensorflow_internal.so "
      "tensorflow_core/python/_pywrap_tensorflow_internal.so";
  row.openers =
      "libtensorflow_framework.so.2 libtensorflow_framework.so.1 libtensorflow_framework.so";
  row.opens = "cudart cublas cublasLt cufft cusolver cusparse cudnn";
  row.extra = "tensorflow[and-cuda]";
  row.extra_since = {2, 14};
  return row;
}

FrameworkRow onnxruntime(bool windows) {
  FrameworkRow row = named("ONNX Runtime", "onnxruntime", "onnxruntime-gpu");
  row.other_names = "onnxruntime-gpu ort";
  row.version_files =
      "onnxruntime/capi/build_and_package_info.py onnxruntime/capi/version_info.py "
      "onnxruntime/__init__.py";
  row.binaries = windows ? "onnxruntime/capi/onnxruntime_providers_cuda.dll"
                         : "onnxruntime/capi/libonnxruntime_providers_cuda.so";
  row.before = windows ? "onnxruntime/capi/onnxruntime_providers_shared.dll"
                       : "onnxruntime/capi/libonnxruntime_providers_shared.so";
  row.global = "libonnxruntime_providers_shared.so";
  row.opens = "cudnn";
  row.traits = kAlsoTriesPath;
  row.extra = "onnxruntime-gpu[cuda,cudnn]";
  row.extra_since = {1, 21};
  row.preload_call = "onnxruntime.preload_dlls()";
  row.preload_folder = "torch/lib";
  return row;
}

FrameworkRow jax(bool windows) {
  FrameworkRow row = named("JAX", "jax", "jax[cuda12]");
  row.other_names = "jaxlib";
  row.version_files = "jax/version.py";
  if (windows) {
    row.without_gpu_build = "JAX has no GPU build for Windows: install it in WSL 2";
    return row;
  }
  row.binaries = "jax_plugins/xla_cuda*/xla_cuda_plugin.so";
  row.opens = "cudart cublas cublasLt cufft cusolver cusparse cupti cudnn";
  row.traits = kFindsWheels | kChecksCudnnMinor | kCompilesKernels | kUsesXla;
  row.extra = "jax[cuda{cuda}]";
  row.extra_since = {0, 4, 27};
  return row;
}

FrameworkRow cupy(bool windows) {
  FrameworkRow row = named("CuPy", "cupy", "cupy-cuda12x");
  row.version_files = "cupy/_version.py";
  row.binaries =
      windows ? "cupy_backends/cuda/api/runtime.*pyd" : "cupy_backends/cuda/api/runtime.*so";
  row.dll_folders = "$CUDA_PATH/bin $CUDA_PATH/bin/x64 $CUDA_PATH/bin/arm64";
  row.opens = "nvrtc";
  row.opens_later = "cublas curand cusolver cusparse cufft";
  row.traits = kCompilesKernels | kFindsToolkit;
  row.extra_since = {14, 0};
  return row;
}

FrameworkRow ctranslate2(bool windows) {
  FrameworkRow row = named("CTranslate2", "ctranslate2", "ctranslate2");
  row.version_files = "ctranslate2/version.py";
  row.binaries = windows ? "ctranslate2/ctranslate2.dll" : "ctranslate2.libs/libctranslate2*";
  row.before = windows ? "ctranslate2/_ext.*pyd" : "ctranslate2/_ext.*so";
  row.dll_folders = "ctranslate2 $CUDA_PATH/bin";
  row.opens = "cublas";
  return row;
}

std::vector<FrameworkRow> frameworks_on(bool windows) {
  return {old_paddle(windows),  paddle(windows), torch(windows), tensorflow(windows),
          onnxruntime(windows), jax(windows),    cupy(windows),  ctranslate2(windows)};
}

}  // namespace

bool FrameworkRow::is_own_library(const std::string& file) const {
  return starts_with_any(file, split_list(libraries, " "));
}

std::string FrameworkRow::index_for(const Version& cuda) const {
  return replace_all(index, "{cuda}", std::to_string(cuda.major * 10 + cuda.minor));
}

const std::vector<FrameworkRow>& framework_table(bool windows) {
  static const std::vector<FrameworkRow> tables[] = {frameworks_on(false), frameworks_on(true)};
  return tables[windows ? 1 : 0];
}

const FrameworkRow* find_framework(const std::string& name, bool windows) {
  return first_with(framework_table(windows), &FrameworkRow::name, name);
}

const FrameworkRow* framework_with_library(const std::string& file) {
  return first_of(framework_table(),
                  [&](const FrameworkRow& row) { return row.is_own_library(file); });
}

const LibraryKind& cudnn_kind() { return *kind_with_key("CUDNN"); }

std::string opened_name(const std::string& stem, const Version& cuda, const Version& cudnn,
                        bool windows) {
  if (stem != cudnn_kind().stem)
    return stem == "cublasLt" && cuda.major < 11 ? "" : toolkit_library_name(stem, cuda, windows);
  const std::string major = std::to_string(cudnn.major);
  return !cudnn.known() ? ""
         : windows      ? stem + "64_" + major + ".dll"
                        : "lib" + stem + ".so." + major;
}

}  // namespace gpustack
