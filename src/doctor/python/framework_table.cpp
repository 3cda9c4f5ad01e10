#include "doctor/python/framework_table.h"

#include "model/toolkit_library_table.h"

namespace gpustack {
namespace {

constexpr FrameworkRow named(const char* title, const char* name, const char* package,
                             const char* source) {
  FrameworkRow row;
  row.title = title;
  row.name = name;
  row.package = package;
  row.source = source;
  return row;
}

constexpr FrameworkRow old_paddle() {
  FrameworkRow row = named("PaddlePaddle", "paddle", "paddlepaddle-gpu", "PADDLE FILES");
  row.last_major = 2;
  row.version_files = "paddle/version/__init__.py paddle/version.py";
  row.binaries =
      "paddle/base/libpaddle.so paddle/fluid/libpaddle.so paddle/fluid/core_avx.so "
      "paddle/fluid/core_noavx.so paddle/fluid/core.so";
  row.openers = "libphi.so";
  row.opens = "cudnn cublas";
  row.opens_later = "cublasLt curand cusolver cusparse cufft";
  row.habits = kOpensPlainNames;
  row.cudnn_variable = "FLAGS_cudnn_dir";
  row.cuda_variable = "FLAGS_cuda_dir";
  row.cudnn_fallback = "/usr/local/cuda/lib64";
  return row;
}

/// Unverified: no wheel of this release was at hand. It sets its own flags to the wheels'
/// directories.
constexpr FrameworkRow paddle() {
  FrameworkRow row = named("PaddlePaddle", "paddle", "paddlepaddle-gpu", "PADDLE");
  row.version_files = old_paddle().version_files;
  row.binaries = "paddle/base/libpaddle.so";
  row.openers = "libphi_core.so libphi.so";
  row.opens = "cudnn cublas";
  row.habits = kFindsWheels;
  row.cudnn_fallback = "/usr/local/cuda/lib64";
  return row;
}

constexpr FrameworkRow torch() {
  FrameworkRow row = named("PyTorch", "torch", "torch", "FILES");
  row.version_files = "torch/version.py";
  row.binaries =
      "torch/lib/libtorch_cuda_cu.so torch/lib/libtorch_cuda.so torch/lib/libcaffe2_gpu.so "
      "torch/lib/libtorch.so";
  row.before = "torch/lib/libtorch_global_deps.so torch/lib/libc10.so torch/lib/libtorch_python.so";
  row.global = "libtorch_global_deps.so";
  row.later = "torch/lib/libtorch_cuda_linalg.so torch/lib/libcaffe2_nvrtc.so";
  row.habits = kFindsWheels | kChecksCudnnMinor | kBuildsExtensions;
  row.libraries = "libc10. libc10_cuda. libtorch. libtorch_ c10. c10_cuda. torch. torch_";
  row.companions = "torchvision torchaudio";
  return row;
}

constexpr FrameworkRow tensorflow() {
  FrameworkRow row = named("TensorFlow", "tensorflow", "tensorflow[and-cuda]", "FILES");
  row.version_files =
      "tensorflow/python/platform/build_info.py tensorflow_core/python/platform/build_info.py "
      "tensorflow/include/third_party/gpus/cuda/cuda_config.h";
  row.binaries =
      "tensorflow/libtensorflow_cc.so.2 tensorflow/python/_pywrap_tensorflow_internal.so "
      "tensorflow_core/python/_pywrap_tensorflow_internal.so";
  row.openers =
      "libtensorflow_framework.so.2 libtensorflow_framework.so.1 libtensorflow_framework.so";
  row.opens = "cudart cublas cublasLt cufft cusolver cusparse cudnn";
  row.habits = kChecksCudnnMinor;
  row.libraries = "libtensorflow_framework. libtensorflow_cc.";
  row.extra = "tensorflow[and-cuda]";
  row.extra_since = {2, 14};
  return row;
}

constexpr FrameworkRow onnxruntime() {
  FrameworkRow row = named("ONNX Runtime", "onnxruntime", "onnxruntime-gpu", "FILES");
  row.version_files =
      "onnxruntime/capi/build_and_package_info.py onnxruntime/capi/version_info.py "
      "onnxruntime/__init__.py";
  row.binaries = "onnxruntime/capi/libonnxruntime_providers_cuda.so";
  row.before = "onnxruntime/capi/libonnxruntime_providers_shared.so";
  row.global = "libonnxruntime_providers_shared.so";
  row.opens = "cudnn";
  row.extra = "onnxruntime-gpu[cuda,cudnn]";
  row.extra_since = {1, 21};
  row.preload_call = "onnxruntime.preload_dlls()";
  return row;
}

constexpr FrameworkRow jax() {
  FrameworkRow row = named("JAX", "jax", "jax[cuda12]", "FILES");
  row.version_files = "jax/version.py";
  row.binaries = "jax_plugins/xla_cuda*/xla_cuda_plugin.so";
  row.opens = "cudart cublas cublasLt cufft cusolver cusparse cupti cudnn";
  row.habits = kFindsWheels | kChecksCudnnMinor | kCompilesKernels;
  row.extra = "jax[cuda{cuda}]";
  row.extra_since = {0, 4, 27};
  return row;
}

constexpr FrameworkRow cupy() {
  FrameworkRow row = named("CuPy", "cupy", "cupy-cuda12x", "FILES");
  row.version_files = "cupy/_version.py";
  row.binaries = "cupy_backends/cuda/api/runtime.*so";
  row.opens = "nvrtc";
  row.opens_later = "cublas curand cusolver cusparse cufft";
  row.habits = kCompilesKernels | kFindsToolkit;
  row.extra_since = {14, 0};
  return row;
}

constexpr FrameworkRow ctranslate2() {
  FrameworkRow row = named("CTranslate2", "ctranslate2", "ctranslate2", "FILES");
  row.version_files = "ctranslate2/version.py";
  row.binaries = "ctranslate2.libs/libctranslate2*";
  row.before = "ctranslate2/_ext.*so";
  row.opens = "cublas";
  return row;
}

constexpr FrameworkRow kFrameworks[] = {old_paddle(),  paddle(), torch(), tensorflow(),
                                        onnxruntime(), jax(),    cupy(),  ctranslate2()};

constexpr FrameworkRow on_windows(FrameworkRow row, const char* binaries, const char* before,
                                  const char* dll_folders, unsigned habits) {
  row.binaries = binaries;
  row.before = before;
  row.dll_folders = dll_folders;
  row.habits = habits;
  row.later = row.openers = row.cudnn_fallback = "";
  return row;
}

constexpr FrameworkRow only_in_wsl(FrameworkRow row, const char* advice) {
  row.without_gpu_build = advice;
  row.extra = "";
  return row;
}

constexpr FrameworkRow tensorflow_2_10() {
  FrameworkRow row = tensorflow();
  row.opens = "cudart cublas cublasLt cufft curand cusolver cusparse cudnn";
  return row;
}

constexpr const char* kPaddleModules =
    "paddle/base/libpaddle.pyd paddle/fluid/libpaddle.pyd paddle/fluid/core_avx.pyd";
constexpr const char* kPaddleFolders = "paddle/libs paddle/base paddle/fluid";

constexpr FrameworkRow kWindowsFrameworks[] = {
    on_windows(old_paddle(), kPaddleModules, "", kPaddleFolders, 0),
    on_windows(paddle(), kPaddleModules, "", kPaddleFolders, kFindsWheels),
    on_windows(torch(), "torch/lib/torch_cuda_cu.dll torch/lib/torch_cuda.dll torch/lib/torch.dll",
               "torch/lib/*.dll", "torch/lib $CUDA_PATH_V{cuda}/bin",
               kChecksCudnnMinor | kBuildsExtensions | kAlsoTriesPath),
    only_in_wsl(on_windows(tensorflow_2_10(), "tensorflow/python/_pywrap_tensorflow_internal.pyd",
                           "", "", kChecksCudnnMinor),
                "TensorFlow has no GPU build for Windows after 2.10: install it in WSL 2, or use "
                "tensorflow==2.10.1 with Python 3.10"),
    on_windows(onnxruntime(), "onnxruntime/capi/onnxruntime_providers_cuda.dll",
               "onnxruntime/capi/onnxruntime_providers_shared.dll", "", kAlsoTriesPath),
    only_in_wsl(on_windows(jax(), "", "", "", 0),
                "JAX has no GPU build for Windows: install it in WSL 2"),
    on_windows(cupy(), "cupy_backends/cuda/api/runtime.*pyd", "",
               "$CUDA_PATH/bin $CUDA_PATH/bin/x64 $CUDA_PATH/bin/arm64",
               kCompilesKernels | kFindsToolkit),
    on_windows(ctranslate2(), "ctranslate2/ctranslate2.dll", "ctranslate2/_ext.*pyd",
               "ctranslate2 $CUDA_PATH/bin", 0)};

}  // namespace

bool FrameworkRow::is_own_library(const std::string& file) const {
  for (const std::string& start : split_list(libraries, " ")) {
    if (starts_with(file, start)) return true;
  }
  return false;
}

Table<FrameworkRow> framework_table(bool windows) {
  return Table<FrameworkRow>(windows ? kWindowsFrameworks : kFrameworks);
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
