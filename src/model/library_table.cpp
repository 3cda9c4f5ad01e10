#include "model/library_table.h"

#include "model/cuda_table.h"

namespace gpustack {
namespace {

constexpr Component kCudnn = Component::Cudnn;
constexpr Component kTensorRt = Component::TensorRt;

// clang-format off
constexpr ComponentNames kComponents[] = {
  {kCudnn,          "CUDNN",    "cuDNN",    "cudnn",   "GPUSTACK_REQUIRE_CUDNN",    "nvidia-cudnn-cu#",  {9, 29}},
  {Component::Nccl, "NCCL",     "NCCL",     "nccl",    "GPUSTACK_REQUIRE_NCCL",     "nvidia-nccl-cu#",   {2, 32}},
  {kTensorRt,       "TensorRT", "TensorRT", "nvinfer", "GPUSTACK_REQUIRE_TENSORRT", "tensorrt-cu#-libs", {11, 5}},
};

// NCCL has no rows: anyone may build it, so only its files can tell.
constexpr LibraryRelease kLibraryReleases[] = {
  //          first     last      built for CUDA          min  max  verified cuDNN
  {kCudnn,    { 5,  1}, { 5,  1}, "8.0",                    30,  62, false, 0, "SPACK"},
  {kCudnn,    { 6,  0}, { 6,  0}, "8.0",                    30,  62, false, 0, "SPACK NIXPKGS"},
  {kCudnn,    { 7,  0}, { 7,  0}, "8.0 9.0 9.1",            30,  70, false, 0, "NIXPKGS"},
  {kCudnn,    { 7,  1}, { 7,  1}, "8.0 9.0 9.1 9.2",        30,  72, false, 0, "SPACK"},
  {kCudnn,    { 7,  2}, { 7,  2}, "9.0 9.2",                30,  72, false, 0, "SPACK NIXPKGS"},
  {kCudnn,    { 7,  3}, { 7,  4}, "9.0 9.2 10.0",           30,  75, false, 0, "SPACK NIXPKGS"},
  {kCudnn,    { 7,  5}, { 7,  5}, "9.0 9.2 10.0 10.1",      30,  75, true,  0, "DNN"},
  {kCudnn,    { 7,  6}, { 7,  6}, "9.0 9.2 10.0 10.1 10.2", 30,  75, true,  0, "DNN"},
  {kCudnn,    { 8,  0}, { 8,  0}, "10.1 10.2",              30,  75, true,  0, "DNN"},
  {kCudnn,    { 8,  1}, { 8,  4}, "10.2",                   30,  75, false, 0, "DNN SPACK"},
  {kCudnn,    { 8,  5}, { 8,  7}, "10.2",                    0,  75, false, 0, "REDIST"},
  {kCudnn,    { 8,  0}, { 8,  5}, "11",                     35,  86, true,  0, "DNN"},
  {kCudnn,    { 8,  6}, { 8,  7}, "11",                     35,  90, true,  0, "REDIST NIXPKGS"},
  {kCudnn,    { 8,  8}, { 8,  9}, "11 12",                  50,  90, true,  0, "DNN REDIST"},
  {kCudnn,    { 9,  0}, { 9,  6}, "11 12",                  50,  90, true,  0, "DNN REDIST"},
  {kCudnn,    { 9,  7}, { 9, 10}, "11",                     50,  90, true,  0, "DNN REDIST"},
  {kCudnn,    { 9,  7}, { 9, 10}, "12",                     50, 120, true,  0, "DNN REDIST"},
  {kCudnn,    { 9, 11}, { 9, 11}, "12",                     75, 120, true,  0, "REDIST DNN911"},
  {kCudnn,    { 9, 12}, { 9, 29}, "12 13",                  75,   0, true,  0, "DNN NIXPKGS FILES"},
  {kTensorRt, { 6,  0}, { 6,  0}, "9.0 10.0 10.1 10.2",     30,  75, false, 7, "TRT"},
  {kTensorRt, { 7,  0}, { 7,  0}, "10.0 10.2",              30,  75, false, 7, "TRT"},
  {kTensorRt, { 7,  1}, { 7,  2}, "10.2 11",                 0,  86, false, 8, "TRT"},
  {kTensorRt, { 8,  0}, { 8,  0}, "10.2 11",                35,  86, false, 8, "TRT"},
  {kTensorRt, { 8,  2}, { 8,  2}, "10.2 11",                35,  86, false, 8, "TRT"},
  {kTensorRt, { 8,  4}, { 8,  4}, "10.2 11",                35,  86, true,  8, "TRT"},
  {kTensorRt, { 8,  5}, { 8,  5}, "10.2 11",                35,  90, true,  0, "TRTDOC"},
  {kTensorRt, { 8,  6}, { 8,  6}, "11 12",                  50,  90, true,  0, "TRTDOC"},
  {kTensorRt, { 9,  0}, { 9,  3}, "11 12",                  60,  90, true,  0, "TRT TRTDOC"},
  {kTensorRt, {10,  0}, {10,  4}, "11 12",                  70,  90, true,  0, "TRT TRTDOC"},
  {kTensorRt, {10,  5}, {10,  7}, "11 12",                  75,  90, true,  0, "TRT NIXPKGS"},
  {kTensorRt, {10,  8}, {10, 13}, "11",                     75,  90, true,  0, "TRT NIXPKGS"},
  {kTensorRt, {10,  8}, {10, 12}, "12",                     75, 120, true,  0, "TRT NIXPKGS"},
  {kTensorRt, {10, 13}, {10, 16}, "12 13",                  75, 120, true,  0, "TRT NIXPKGS"},
  {kTensorRt, {11,  0}, {11,  5}, "12 13",                  75,   0, true,  0, "TRT TRTDOC"},
};
// clang-format on

}  // namespace

Table<ComponentNames> component_table() { return Table<ComponentNames>(kComponents); }

const ComponentNames& names_of(Component component) {
  return kComponents[static_cast<size_t>(component)];
}

std::optional<Component> component_of_file(const std::string& name) {
  const std::string text = lower(name);
  for (const ComponentNames& names : kComponents) {
    const std::string stem = names.stem;
    // Wheels that bundle a library add a hash: libcudnn-1a2b3c4d.so.8.
    if (starts_with(text, "lib" + stem + ".so")) return names.component;
    if (starts_with(text, "lib" + stem + "-") && text.find(".so") == stem.size() + 12) {
      return names.component;
    }
    if (starts_with(text, stem) && ends_with(text, ".dll") &&
        text.find_first_not_of("0123456789_", stem.size()) == text.size() - 4) {
      return names.component;
    }
  }
  return std::nullopt;
}

bool is_nvidia_library(const std::string& name) {
  const std::string stem = lower(starts_with(name, "lib") ? name.substr(3) : name);
  for (const char* start :
       {"cuda.",     "cudart", "cudnn",    "cublas", "cufft",   "cufile",     "curand",  "cusolver",
        "cusparse",  "cupti",  "cutensor", "nccl",   "npp",     "nvcuda",     "nvidia-", "nvinfer",
        "nvjitlink", "nvjpeg", "nvonnx",   "nvrtc",  "nvshmem", "nvtoolsext", "myelin"}) {
    if (starts_with(stem, start)) return true;
  }
  return false;
}

bool LibraryRelease::includes(const Version& version) const {
  return compare_known(version, first) >= 0 && compare_known(version, last) <= 0;
}

bool LibraryRelease::serves(const Version& cuda) const {
  for (const std::string& level : split(built_for, " ")) {
    if (compare_known(parse_version(level), compatibility_level(cuda)) == 0) return true;
  }
  return false;
}

Table<LibraryRelease> library_table() { return Table<LibraryRelease>(kLibraryReleases); }

// The source of what follows is FILES.

Strings cudnn_parts(int major) {
  if (major == 8) return split("ops_infer ops_train cnn_infer cnn_train adv_infer adv_train", " ");
  if (major != 9) return {};
  return split("graph ops cnn adv heuristic engines_precompiled engines_runtime_compiled", " ");
}

Strings cudnn_late_parts(const Version& version) {
  if (version.major != 9 || version < Version(9, 27)) return {};
  return {"engines_tensor_ir", "ext"};
}

Strings cudnn_jit_parts() { return {"graph", "engines_runtime_compiled"}; }

std::string cudnn_part_file(const std::string& part, int major, bool windows) {
  return windows ? "cudnn_" + part + "64_" + std::to_string(major) + ".dll"
                 : "libcudnn_" + part + ".so." + std::to_string(major);
}

std::vector<LateNeed> cudnn_late_needs(int cudnn_major, int cuda_major, bool windows) {
  if (cudnn_major < 8 || cuda_major < 11) return {};
  const std::string cuda = std::to_string(cuda_major);
  const auto file = [&](const std::string& stem) {
    return windows ? stem + "64_" + cuda + ".dll" : "lib" + stem + ".so." + cuda;
  };
  std::vector<LateNeed> needs{{file("cublasLt"), true}};
  if (cudnn_major == 8) needs.push_back({file("cublas"), true});
  // NVRTC serves only run-time fusion, and NVIDIA's own wheels leave it optional.
  const std::string windows_nvrtc = "nvrtc64_" + cuda + (cuda_major == 11 ? "2" : "0") + "_0.dll";
  needs.push_back(
      {windows ? windows_nvrtc : file("nvrtc") + (cuda_major == 11 ? ".2" : ""), false});
  return needs;
}

}  // namespace gpustack
