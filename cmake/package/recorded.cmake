# The user's side of gpustack_install_dependency(): what an installed GpuStackDependency.cmake does with
# the stack that it records.

# Sets `out` to a record of those arguments. It also has range_of_<library>, and the `package` that is
# being found.
function(_gpustack_read_recorded out)
  cmake_parse_arguments(built "" "NAME;CUDA" "REQUIRE;LIBRARIES;TARGETS;ARCHITECTURES" ${ARGN})
  _gpustack_new_record(built built)
  set(package "${CMAKE_FIND_PACKAGE_NAME}")
  if(NOT package STREQUAL "")
    set(built_NAME "${package}")
  endif()
  _gpustack_save(${built} package built_NAME built_CUDA built_REQUIRE built_LIBRARIES built_TARGETS built_ARCHITECTURES)
  foreach(row IN LISTS built_REQUIRE)
    string(REGEX MATCH "^([^=]+)=(.*)" unused "${row}")
    _gpustack_set(${built} range_of_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
  endforeach()
  set(${out} ${built} PARENT_SCOPE)
endfunction()

# Imports the CUDA:: targets that the library links. Sets `out` to an error for each that is missing.
function(_gpustack_import_recorded_targets out built)
  _gpustack_get(${built} built_NAME built_TARGETS)
  _gpustack_get(stack root nvcc_misses_libraries)
  set(errors "")
  if(built_TARGETS)
    set(CUDAToolkit_ROOT "${root}")
    if(nvcc_misses_libraries AND NOT CUDA_CUDART)
      _gpustack_link_toolkit(links)
      set(CUDA_CUDART "${links}/libcudart.so")
    endif()
    find_package(CUDAToolkit QUIET)
  endif()
  foreach(target IN LISTS built_TARGETS)
    if(NOT TARGET ${target})
      string(
        APPEND errors
        " error[library-not-found]: ${built_NAME} links ${target}, which CMake does not find in ${root}\n"
        "   fix  install that library's development package into the toolkit\n"
      )
    endif()
  endforeach()
  set(${out} "${errors}" PARENT_SCOPE)
endfunction()

# Gives the errors in the variable `errors`, if there are any, to the find_package() that the calling
# function serves.
macro(_gpustack_conclude_recorded built errors)
  if(${errors} STREQUAL "")
    _gpustack_import_recorded_targets(${errors} ${built})
  endif()
  _gpustack_get(${built} package)
  if(${errors} STREQUAL "")
    # It is found.
  elseif(package STREQUAL "")
    message(FATAL_ERROR "${${errors}}")
  else()
    set(${package}_FOUND FALSE PARENT_SCOPE)
    set(${package}_NOT_FOUND_MESSAGE "${${errors}}" PARENT_SCOPE)
  endif()
endmacro()
