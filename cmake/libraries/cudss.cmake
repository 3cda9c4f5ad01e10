# Its plug-ins, such as libcudss_commlayer_openmpi, load only when a program names one. They are no
# PARTS, so that the MPI which they need is never missed.
# gersemi: off
_gpustack_library(CUDSS
  TITLE cuDSS  STEM cudss  HEADER cudss.h
  VERSION_MACROS CUDSS_VERSION_MAJOR CUDSS_VERSION_MINOR CUDSS_VERSION_PATCH
  ROOT_VARIABLES CUDSS_ROOT_DIR CUDSS_PATH CUDSS_HOME
  HEADER_DIRECTORIES "include/libcudss/{cuda}"
  LIBRARY_DIRECTORIES "lib/{cuda}" "lib/{triplet}/libcudss/{cuda}" "lib64/libcudss/{cuda}"
  WINDOWS_DIRECTORIES "NVIDIA cuDSS"
  WHEEL "nvidia-cudss-cu{cuda}"  WHEEL_DIRECTORIES "nvidia/cu{cuda}" "nvidia/cu[0-9]*"
  STATIC_NEEDS cublas cublasLt culibos
  NEWEST 1.0
)
# gersemi: on
