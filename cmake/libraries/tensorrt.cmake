# Most of its kernels lie outside any fatbin, and it refuses a GPU that is not in its own list.
# gersemi: off
_gpustack_library(TensorRT
  STEM nvinfer  HEADER NvInfer.h  HEADERS "Nv*.h"
  VERSION_HEADERS NvInferVersion.h NvInfer.h
  VERSION_MACROS NV_TENSORRT_MAJOR NV_TENSORRT_MINOR NV_TENSORRT_PATCH
  ROOT_VARIABLES TENSORRT_ROOT
  HINT_VARIABLES TENSORRT_HOME TENSORRT_DIR TENSORRT_PATH TRT_ROOT TRT_LIB_DIR
  WHEEL "tensorrt-cu{cuda}-libs"
  WHEEL_DIRECTORIES tensorrt_libs tensorrt tensorrt_lean_libs tensorrt_dispatch_libs
  TARGETS TensorRT::TensorRT
  COMPONENTS "OnnxParser nvonnxparser" "Plugin nvinfer_plugin"
  RUNTIMES "Lean nvinfer_lean" "Dispatch nvinfer_dispatch"
  RESOURCE "8.2 | nvinfer_builder_resource | to build an engine"
  VERSION_FUNCTION getInferLibVersion
  TRAITS exact-gpus
  NEWEST 11.5
  RELEASES
    # releases     built for CUDA       GPUs             certainty    needs     sources
    "6.0         | 9.0 10.0 10.1 10.2 | 30-75          | unverified | CUDNN 7 | TRT"
    "7.0         | 10.0 10.2          | 30-75          | unverified | CUDNN 7 | TRT TRTISS"
    "7.1         | 10.2 11            | -80            | unverified | CUDNN 8 | TRT TRTISS"
    "7.2         | 10.2 11            | -86            | unverified | CUDNN 8 | TRT TRTISS"
    "8.0         | 10.2 11            | 35-86          | unverified | CUDNN 8 | TRT"
    "8.2         | 10.2 11            | 35-87          | unverified | CUDNN 8 | TRT"
    "8.4         | 10.2 11            | 35-87          | verified   | CUDNN 8 | TRT TRTISS"
    "8.5         | 10.2 11            | 35-90          | verified   |         | TRTDOC FILES"
    "8.6         | 11 12              | 60-90          | verified   |         | TRTDOC TRTISS"
    "9.0-9.3     | 11 12              | 60-90          | verified   |         | TRT TRTDOC"
    "10.0-10.4   | 11 12              | 70-90          | verified   |         | TRT TRTDOC"
    "10.5-10.7   | 11 12              | 75-90          | verified   |         | TRT NIXPKGS TRTISS"
    "10.8-10.13  | 11                 | 75-90          | verified   |         | TRT NIXPKGS"
    "10.8-10.12  | 12                 | 75-101 120     | verified   |         | TRT NIXPKGS"
    "10.13-10.16 | 12 13              | 75-103 110-121 | verified   |         | TRT NIXPKGS"
    "11.0-11.5   | 12 13              | 75-            | verified   |         | TRT TRTDOC"
)
# gersemi: on
