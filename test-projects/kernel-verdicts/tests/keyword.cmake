# Requires that KEYWORD, `auto` or `native`, chooses this test's GPU, which nvidia-smi must name too.
cmake_minimum_required(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/compare.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/testing.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/machine.cmake")

execute_process(COMMAND "${FIRST_GPU}" OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE)
if(NOT output MATCHES "capability ([0-9]+)")
  message(FATAL_ERROR "The CUDA runtime does not see the GPU that this test was given.")
endif()
set(given ${CMAKE_MATCH_1})

find_program(nvidia_smi nvidia-smi PATHS /usr/lib/wsl/lib)
if(NOT nvidia_smi)
  skip("nvidia-smi is not installed")
endif()
execute_process(
  COMMAND "${nvidia_smi}" --query-gpu=name,compute_cap --format=csv,noheader
  OUTPUT_VARIABLE listing
  ERROR_VARIABLE listing
)
message(STATUS "nvidia-smi says: ${listing}")
if(listing MATCHES "not a valid field")
  skip("this nvidia-smi is too old to tell compute capabilities")
endif()
string(REGEX MATCHALL ", [0-9]+\\.[0-9]" capabilities "${listing}")
if(NOT capabilities)
  message(FATAL_ERROR "The CUDA runtime sees a GPU, but nvidia-smi names none.")
endif()
list(TRANSFORM capabilities REPLACE "[^0-9]" "")
list_nvcc_targets(nvcc_targets "${NVCC}")
if(NOT given IN_LIST capabilities)
  message(FATAL_ERROR "The CUDA runtime sees sm_${given}, which nvidia-smi does not name.")
elseif(NOT given IN_LIST nvcc_targets)
  skip("this nvcc cannot build sm_${given}")
endif()

set(tree "${CMAKE_CURRENT_BINARY_DIR}/choice-${KEYWORD}")
file(REMOVE_RECURSE "${tree}")
execute_process(
  COMMAND
    "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/../choice" -B "${tree}" -G "${GENERATOR}"
    "-DCMAKE_MAKE_PROGRAM=${MAKE_PROGRAM}" "-DCMAKE_CXX_COMPILER=${CXX}"
    "-DGpuStack_DIR=${GpuStack_DIR}" "-DCUDAToolkit_ROOT=${CUDAToolkit_ROOT}"
    -DGPUSTACK_ARCHITECTURES=${KEYWORD}
  COMMAND_ERROR_IS_FATAL ANY
)
file(READ "${tree}/gpustack/report.json" report)
compare_architectures(objection "${report}" ${given})
if(NOT objection STREQUAL "")
  message(STATUS "FAILED: ${objection}")
  message(FATAL_ERROR "${KEYWORD} chose wrongly.")
endif()
