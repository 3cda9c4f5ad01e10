# What nvcc and the CUDA runtime say of this machine. GpuStack is on trial, so it is not asked.

# Such as 75;90;90a. Only the help names the `a` and `f` targets.
function(list_nvcc_targets out nvcc)
  execute_process(COMMAND "${nvcc}" --help OUTPUT_VARIABLE help)
  string(REGEX MATCHALL "'sm_[0-9]+[af]?'" targets "${help}")
  if(NOT targets)
    message(FATAL_ERROR "This project needs nvcc, and ${nvcc} --help names no GPU.")
  endif()
  list(TRANSFORM targets REPLACE "'|sm_" "")
  list(REMOVE_DUPLICATES targets)
  list(SORT targets COMPARE NATURAL)
  set(${out} "${targets}" PARENT_SCOPE)
endfunction()

# The capability of the first visible GPU, or 0. Sets FIRST_GPU to the program that tells.
function(ask_runtime_for_gpu out_capability out_integrated)
  set(program "${PROJECT_BINARY_DIR}/first_gpu${CMAKE_EXECUTABLE_SUFFIX}")
  set(CMAKE_CUDA_ARCHITECTURES OFF)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  try_compile(
    built
    "${PROJECT_BINARY_DIR}"
    "${PROJECT_SOURCE_DIR}/first_gpu.cu"
    OUTPUT_VARIABLE output
    COPY_FILE "${program}"
  )
  if(NOT built)
    message(FATAL_ERROR "first_gpu.cu does not build:\n${output}")
  endif()
  set(FIRST_GPU "${program}" PARENT_SCOPE)
  set(${out_capability} 0 PARENT_SCOPE)
  set(${out_integrated} 0 PARENT_SCOPE)
  execute_process(COMMAND "${program}" OUTPUT_VARIABLE output TIMEOUT 30)
  if(output MATCHES "capability ([0-9]+), integrated ([01])")
    set(${out_capability} ${CMAKE_MATCH_1} PARENT_SCOPE)
    set(${out_integrated} ${CMAKE_MATCH_2} PARENT_SCOPE)
  endif()
endfunction()
