# Finds the machine's own CUDA stack from its files. The product is not asked, since a fault in it
# would then skip the very tests that show the fault.

# Sets `out` to the first of the directories that holds a file matching each pattern.
function(_first_holding out directories)
  set(${out} "" PARENT_SCOPE)
  foreach(directory IN LISTS directories)
    set(complete TRUE)
    foreach(patterns IN LISTS ARGN)
      string(REPLACE "|" ";" patterns "${patterns}")
      list(TRANSFORM patterns PREPEND "${directory}/")
      file(GLOB found ${patterns})
      if(NOT found)
        set(complete FALSE)
      endif()
    endforeach()
    if(complete)
      file(REAL_PATH "${directory}" directory)
      set(${out} "${directory}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Writes REAL_CUDA, REAL_CUDA_VERSION, REAL_CUDNN and REAL_NCCL to `file`; empty where absent.
function(write_real_stack file)
  set(wheels "")
  if(NOT "$ENV{VIRTUAL_ENV}" STREQUAL "")
    file(GLOB wheels "$ENV{VIRTUAL_ENV}/lib/python*/site-packages/nvidia/*")
  endif()
  string(REPLACE ":" ";" on_path "$ENV{PATH}")
  list(TRANSFORM on_path APPEND "/..")
  _first_holding(
    CUDA "${wheels};$ENV{CUDA_HOME};/usr/local/cuda;${on_path}" bin/nvcc include/cuda_runtime_api.h
  )
  set(CUDA_VERSION "")
  if(CUDA)
    run("${CUDA}/bin/nvcc" --version)
    string(REGEX REPLACE ".*, V([0-9.]+).*" "\\1" CUDA_VERSION "${OUTPUT}")
  endif()
  set(stack "")
  foreach(name IN ITEMS CUDNN NCCL)
    string(TOLOWER ${name} stem)
    _first_holding(
      ${name} "${wheels};${CUDA};/usr" "include/${stem}.h|include/*-linux-gnu/${stem}.h"
      "lib*/lib${stem}.so*|lib/*-linux-gnu/lib${stem}.so*"
    )
  endforeach()
  foreach(name IN ITEMS CUDA CUDA_VERSION CUDNN NCCL)
    string(APPEND stack "set(REAL_${name} [==[${${name}}]==])\n")
  endforeach()
  file(WRITE "${file}" "${stack}")
endfunction()

# Sets REAL_CUDA, REAL_CUDA_VERSION, REAL_CUDA_MAJOR, REAL_CUDNN and REAL_NCCL, and names the toolkit.
macro(need_real_stack)
  include("${TESTS_BINARY_DIR}/real_stack.cmake")
  if(NOT REAL_CUDA OR NOT REAL_CUDNN OR NOT REAL_NCCL)
    skip_unless_set_up("this machine has no CUDA toolkit with cuDNN and NCCL")
  endif()
  string(REGEX MATCH "^[0-9]+" REAL_CUDA_MAJOR "${REAL_CUDA_VERSION}")
  set(COMMON_OPTIONS -DGPUSTACK_DETECT=OFF "-DCUDAToolkit_ROOT=${REAL_CUDA}")
endmacro()
