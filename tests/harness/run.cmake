# Runs one scenario in an empty folder, WORK, and an environment that leads to no CUDA.
cmake_minimum_required(VERSION 3.20...4.4)

get_filename_component(SOURCE_DIR "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(PREFIX "${TESTS_BINARY_DIR}/moved install")
set(MODULES "${PREFIX}/share/gpustack/cmake/modules")
set(DOCTOR "${PREFIX}/bin/gpustack-doctor")
set(SOURCE "${WORK}/source")
set(BUILD "${WORK}/build")
cmake_host_system_information(RESULT CPU QUERY OS_PLATFORM)
set(TEST_CMAKE "${CMAKE_COMMAND}")
if(NOT "$ENV{GPUSTACK_TEST_CMAKE}" STREQUAL "")
  set(TEST_CMAKE "$ENV{GPUSTACK_TEST_CMAKE}")
endif()
# The newest CMakes have renamed these options, and complain of the old names.
execute_process(COMMAND "${TEST_CMAKE}" --help OUTPUT_VARIABLE help)
set(ALLOW_UNUSED_OPTIONS -Wno-unused-cli)
set(PEDANTIC_OPTIONS -Wuninitialized -Werror=author)
if(help MATCHES "--no-warn-unused-cli")
  set(ALLOW_UNUSED_OPTIONS --no-warn-unused-cli)
  set(PEDANTIC_OPTIONS --warn-uninitialized -Werror=dev)
endif()
if("$ENV{GPUSTACK_CACHE}" STREQUAL "")
  set(ENV{GPUSTACK_CACHE} "$ENV{HOME}/.cache/gpustack")
endif()
set(TOOLCHAINS "$ENV{GPUSTACK_CACHE}/toolchains")

include("${CMAKE_CURRENT_LIST_DIR}/expect.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/actions.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/one_search.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/real_stack.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/stand_ins.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/stand_in_environments.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/build_command.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/oracles.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/packages.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/released.cmake")

file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")
if(SCENARIO MATCHES "/scenarios/")
  foreach(
    name
    IN
    ITEMS
      CUDA_HOME
      CUDA_PATH
      CUDACXX
      CUDAHOSTCXX
      CUDAARCHS
      CUDAFLAGS
      CUDAToolkit_ROOT
      CUDNN_ROOT
      CUDNN_ROOT_DIR
      CUDNN_PATH
      CUDNN_HOME
      NCCL_ROOT
      NCCL_ROOT_DIR
      NCCL_HOME
      TensorRT_ROOT
      TENSORRT_ROOT
      Torch_ROOT
      TORCH_CUDA_ARCH_LIST
      CMAKE_TOOLCHAIN_FILE
      XDG_CACHE_HOME
      NVHPC_ROOT
      VIRTUAL_ENV
      CONDA_PREFIX
      CMAKE_PREFIX_PATH
      LIBRARY_PATH
      LD_RUN_PATH
      LD_LIBRARY_PATH
      NVCC_PREPEND_FLAGS
      NVCC_APPEND_FLAGS
      NVCC_CCBIN
      CUDA_VISIBLE_DEVICES
      KUBERNETES_SERVICE_HOST
      CC
      CXX
      CXXFLAGS
      LDFLAGS
      CMAKE_GENERATOR
      NO_COLOR
      PYTHONPATH
      PYTHONNOUSERSITE
      PYTHONUSERBASE
      WSL_DISTRO_NAME
  )
    unset(ENV{${name}})
  endforeach()
  set(ENV{PATH} /usr/bin:/bin)
  set(ENV{PWD} "${WORK}")
  set(ENV{HOME} "${WORK}/home")
endif()
set(COMMON_OPTIONS -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF -DGPUSTACK_DETECT=OFF)

include("${SCENARIO}")
expect_that_searches_were_compared()
