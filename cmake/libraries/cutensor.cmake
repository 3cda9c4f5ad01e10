# Its files have the same names for every CUDA, and archives keep each build in a directory.
# gersemi: off
_gpustack_library(CUTENSOR
  TITLE cuTENSOR  STEM cutensor  HEADER cutensor.h
  HEADERS "cutensor*.h" "cutensor*/*.h"
  VERSION_MACROS CUTENSOR_MAJOR CUTENSOR_MINOR CUTENSOR_PATCH
  ROOT_VARIABLES CUTENSOR_ROOT_DIR CUTENSOR_PATH CUTENSOR_HOME
  BASE_DIRECTORIES "math_libs/{cuda}.*"
  HEADER_DIRECTORIES "include/libcutensor/{cuda}"
  LIBRARY_DIRECTORIES "lib/{cuda}" "lib/{cuda}.*"
    "lib/{triplet}/libcutensor/{cuda}" "lib64/libcutensor/{cuda}" "{cuda}"
  WINDOWS_DIRECTORIES "NVIDIA cuTENSOR"
  WHEEL "cutensor-cu{cuda}"  WHEEL_DIRECTORIES cutensor
  COMPONENTS "Mg cutensorMg"
  STATIC_NEEDS cublasLt culibos
  OPENS "2 | optional | nvrtc |"
  NEWEST 2.9
)
# gersemi: on
