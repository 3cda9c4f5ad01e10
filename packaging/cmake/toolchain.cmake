# With this toolchain file, a project that has never heard of GpuStack takes its choices:
#
#   cmake -B build --toolchain <this file> -DGPUSTACK_TARGET_GPUS=A100
#
# The manual is docs/toolchain-file.md, beside this file. CMake reads it more than once in a run.

if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "GpuStack's toolchain file needs CMake 3.20 or newer. Try: pip install cmake")
endif()
get_property(_gpustack_is_reading GLOBAL PROPERTY _gpustack_is_chainloading)
if(_gpustack_is_reading)
  return() # The chainloaded file includes this one in turn.
endif()

get_property(_gpustack_is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT _gpustack_is_trial AND NOT COMMAND _gpustack_steer)
  set_property(GLOBAL PROPERTY _gpustack_only_load TRUE)
  include("${CMAKE_CURRENT_LIST_DIR}/cmake/GpuStackConfig.cmake")
  set_property(GLOBAL PROPERTY _gpustack_only_load FALSE)
  include("${CMAKE_CURRENT_LIST_DIR}/cmake/toolchain/steer.cmake")
  _gpustack_prepare_steering()
endif()

# The environment carries it into try_compile(), which has no cache of its own.
if(NOT "$ENV{GPUSTACK_CHAINLOAD_TOOLCHAIN_FILE}" STREQUAL "")
  set_property(GLOBAL PROPERTY _gpustack_is_chainloading TRUE)
  include("$ENV{GPUSTACK_CHAINLOAD_TOOLCHAIN_FILE}")
  set_property(GLOBAL PROPERTY _gpustack_is_chainloading FALSE)
endif()

if(NOT _gpustack_is_trial)
  _gpustack_steer()
elseif("$ENV{CUDA_HOME}" MATCHES "/gpustack-prefix-")
  # The trial may be a project of its own, whose FindCUDA would look behind the prefix's nvcc.
  set(CUDA_TOOLKIT_ROOT_DIR "$ENV{CUDA_HOME}")
endif()
unset(_gpustack_is_reading)
unset(_gpustack_is_trial)
