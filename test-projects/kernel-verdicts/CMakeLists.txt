# Holds GpuStack's verdicts to the real driver: it launches one small kernel for each kind of GPU
# code, and requires that the doctor and gpustack_check() foretold what happens.
cmake_minimum_required(VERSION 3.20)
project(kernel_verdicts CXX)

find_package(GpuStack REQUIRED)
gpustack_enable_cuda()
set(DOCTOR "$<TARGET_FILE:GpuStack::doctor>")

include(cmake/machine.cmake)
include(cmake/kinds.cmake)
list_nvcc_targets(nvcc_targets "${CMAKE_CUDA_COMPILER}")
ask_runtime_for_gpu(capability integrated)
if(NOT capability)
  capability_for_most_kinds(capability "${nvcc_targets}")
  message(STATUS "No usable GPU, so the kernels are built as for sm_${capability}")
endif()
choose_code(${capability} "${nvcc_targets}")

add_library(launcher OBJECT launcher.cpp)
target_compile_features(launcher PUBLIC cxx_std_14)
target_link_libraries(launcher PUBLIC GpuStack::cuda)

enable_testing()

# add_script_test(name label script NAME=value...)
function(add_script_test name label script)
  list(TRANSFORM ARGN PREPEND -D)
  set(
    test
    NAME
    kernel-verdicts.${name}
    COMMAND
    "${CMAKE_COMMAND}"
    ${ARGN}
    -P
    "${PROJECT_SOURCE_DIR}/tests/${script}.cmake"
  )
  if(label STREQUAL "host" OR script STREQUAL "unavailable")
    add_test(${test})
  else()
    gpustack_add_test(${test} PERCENT 25)
  endif()
  set_tests_properties(kernel-verdicts.${name} PROPERTIES LABELS ${label} TIMEOUT 30)
  # These depend on nvcc and nvidia-smi, not only on a GPU.
  if(script MATCHES "unavailable|keyword")
    set_property(TEST kernel-verdicts.${name} PROPERTY SKIP_REGULAR_EXPRESSION "-- skipped")
  endif()
endfunction()

# An object with the code of sm_86, or with that of sm_86+compute_90. The flags are our own, so that
# neither GpuStack nor CMake has a say in them.
function(add_kernel out code)
  string(MAKE_C_IDENTIFIER "kernel_${code}" target)
  set(${out} ${target} PARENT_SCOPE)
  if(TARGET ${target})
    return()
  endif()
  add_library(${target} OBJECT kernel.cu)
  set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES OFF)
  target_compile_definitions(${target} PRIVATE KERNEL=${target})
  string(REPLACE "+" ";" images "${code}")
  foreach(image IN LISTS images)
    string(REPLACE "sm_" "compute_" virtual ${image})
    target_compile_options(${target} PRIVATE "-gencode=arch=${virtual},code=${image}")
  endforeach()
endfunction()

# add_kind(name "what NVIDIA's manuals say of each launch" code...), with an object for each code.
function(add_kind name documented)
  if("${ARGN}" MATCHES NOTFOUND)
    set(reason "nvcc ${CMAKE_CUDA_COMPILER_VERSION} has no such code for sm_${capability}")
    add_script_test(${name} device unavailable "REASON=${reason}")
    return()
  endif()
  add_executable(${name} check.cpp)
  target_link_libraries(${name} PRIVATE launcher GpuStack::check)
  foreach(code IN LISTS ARGN)
    add_kernel(kernel ${code})
    target_link_libraries(${name} PRIVATE ${kernel})
  endforeach()
  set(program "$<TARGET_FILE:${name}>")
  list(JOIN ARGN " and " code)
  add_script_test(
    ${name} device launch "PROGRAM=${program}" "CODE=${code}" "DOCTOR=${DOCTOR}"
    INTEGRATED=${integrated}
  )
  set(checks "${checks}check_kind([[${program}]] [[${code}]] ${documented})\n" PARENT_SCOPE)
endfunction()

set(checks "")
add_kind(own runs ${own})
add_kind(lower-minor runs ${lower_minor})
add_kind(other-generation no-code ${other_generation})
add_kind(ptx-only runs ${older_ptx})
add_kind(newer-ptx no-code ${newer_ptx})
add_kind(own-a runs ${own_a})
add_kind(other-a no-code ${other_a})
add_kind(own-f runs ${own_f})
add_kind(other-f no-code ${other_f})
add_kind(two-objects "runs no-code" ${own} ${other_generation})
add_kind(two-fitting-objects "runs runs" ${own} ${other_generation}+${own})

foreach(keyword IN ITEMS auto native)
  add_script_test(
    ${keyword} device keyword KEYWORD=${keyword} "FIRST_GPU=${FIRST_GPU}"
    "NVCC=${CMAKE_CUDA_COMPILER}" "GENERATOR=${CMAKE_GENERATOR}"
    "MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" "CXX=${CMAKE_CXX_COMPILER}"
    "GpuStack_DIR=${GpuStack_DIR}" "CUDAToolkit_ROOT=${GpuStack_CUDA_ROOT}"
  )
endforeach()

add_script_test(host host comparisons)
file(GENERATE OUTPUT "kinds-$<CONFIG>.cmake" CONTENT "${checks}")
add_script_test(
  declared-gpu host declared_gpu "KINDS=${PROJECT_BINARY_DIR}/kinds-$<CONFIG>.cmake"
  "DOCTOR=${DOCTOR}" CAPABILITY=${capability} INTEGRATED=${integrated}
)
