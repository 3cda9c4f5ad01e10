# The 0 in its SONAME says nothing of the release, and the number in its DLL's name is CUDA's.
# gersemi: off
_gpustack_library(CUSPARSELT
  TITLE cuSPARSELt  STEM cusparseLt  HEADER cusparseLt.h
  VERSION_MACROS CUSPARSELT_VER_MAJOR CUSPARSELT_VER_MINOR CUSPARSELT_VER_PATCH
  ROOT_VARIABLES CUSPARSELT_ROOT_DIR CUSPARSELT_PATH CUSPARSELT_HOME
  HEADER_DIRECTORIES "include/libcusparseLt/{cuda}"
  LIBRARY_DIRECTORIES "lib/{triplet}/libcusparseLt/{cuda}" "lib64/libcusparseLt/{cuda}"
  WINDOWS_DIRECTORIES "NVIDIA cuSPARSELt"
  DLL_NAMES "cusparseLt_{cuda}.dll"
  WHEEL "nvidia-cusparselt-cu{cuda}"
  WHEEL_DIRECTORIES "nvidia/cu{cuda}" nvidia/cusparselt cusparselt "nvidia/cu[0-9]*"
  STATIC_NEEDS cusparse nvrtc nvrtc-builtins nvptxcompiler nvJitLink culibos
  OPENS "0 | optional | nvrtc |"
  NEWEST 0.10
)
# gersemi: on
