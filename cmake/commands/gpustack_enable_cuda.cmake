#[=======================================================================[.rst:
gpustack_enable_cuda
--------------------

.. code-block:: cmake

  gpustack_enable_cuda([OPTIONAL])

Enables the CUDA language with the compiler, host compiler and architectures that
``find_package(GpuStack)`` chose. If CUDA is already enabled, it only sets
``CMAKE_CUDA_ARCHITECTURES``. It stops with the cause if CUDA cannot be compiled.

With ``OPTIONAL`` it goes on where the machine has no toolkit, no nvcc or no host
compiler for it. A wrong option still stops. Either form sets ``GpuStack_CUDA_ENABLED``.

Like ``enable_language()``, it must be called at file scope, in the highest directory
whose targets use CUDA.
#]=======================================================================]

macro(gpustack_enable_cuda)
  _gpustack_decide_on_enabling(GpuStack_CUDA_ENABLED _gpustack_refusal ${ARGN})
  if(_gpustack_refusal)
    message(FATAL_ERROR "${_gpustack_refusal}")
  endif()
  unset(_gpustack_refusal)
  if(GpuStack_CUDA_ENABLED)
    _gpustack_mark_early_targets()
    if(NOT CMAKE_CUDA_COMPILER_LOADED)
      _gpustack_before_enabling()
      enable_language(CUDA)
      _gpustack_after_enabling()
    endif()
    _gpustack_keep_the_newer_cxx_runtime()
    _gpustack_apply_architectures()
  endif()
endmacro()

# Only the macro runs under the project's policies.
cmake_policy(VERSION 3.20...4.4)

# Sets `out` to whether CUDA is to be enabled, and `out_refusal` to why the run must stop, or to nothing.
function(_gpustack_decide_on_enabling out out_refusal)
  set(${out} TRUE PARENT_SCOPE)
  set(${out_refusal} "" PARENT_SCOPE)
  if(NOT "${ARGN}" MATCHES "^(OPTIONAL)?$")
    set(advice "Set GPUSTACK_ARCHITECTURES before find_package(GpuStack).")
    set(problem "gpustack_enable_cuda() takes no arguments other than OPTIONAL.")
    set(${out_refusal} "${problem} ${advice}" PARENT_SCOPE)
    return()
  endif()
  _gpustack_get(stack can_enable_cuda)
  _gpustack_get(run last_request sound_request)
  # OPTIONAL follows a call that may have failed without stopping, and must not hide why.
  if(can_enable_cuda AND (ARGC EQUAL 2 OR NOT sound_request STREQUAL ""))
    return()
  endif()
  # Asked in this way, the probe gives as errors what were notes, in the report too.
  _gpustack_put_variables(last_request "" CMAKE_CUDA_HOST_COMPILER)
  _gpustack_ask(answer enable "${last_request}")
  _gpustack_get(${answer} errors lacks_only_cuda)
  if(can_enable_cuda AND lacks_only_cuda)
    # Only a library is absent.
  elseif(ARGC GREATER 2 AND lacks_only_cuda AND errors MATCHES "\\]: ([^\n]*)")
    message(STATUS "GpuStack: building without CUDA, since ${CMAKE_MATCH_1}")
    _gpustack_set(run goes_without_cuda TRUE)
    _gpustack_write_header_so_far()
    set(${out} FALSE PARENT_SCOPE)
  else()
    _gpustack_publish_report(${answer})
    set(${out_refusal} "${errors}" PARENT_SCOPE)
  endif()
endfunction()

# enable_language() cannot be caught, and a trial of our own would slow every healthy run. So this is
# called as CMake's own checks give their results, and repeats one that has failed, to name the cause.
function(_gpustack_on_cmakes_check variable access value)
  _gpustack_get(run is_enabling first_request)
  set(failure "^READ_ACCESS FALSE")
  if(variable MATCHES "RESULT$")
    set(failure "^MODIFIED_ACCESS [^0]")
  endif()
  if(NOT is_enabling OR NOT "${access} ${value}" MATCHES "${failure}")
    return()
  endif()
  _gpustack_describe_compilers(compilers)
  _gpustack_get(stack first_architecture)
  _gpustack_put(compilers trial.architecture ${first_architecture})
  _gpustack_ask(answer trial "${first_request}${compilers}")
  _gpustack_get(${answer} can_enable_cuda errors)
  if(NOT can_enable_cuda)
    _gpustack_set(run is_enabling FALSE)
    _gpustack_publish_report(${answer})
    message(FATAL_ERROR "${errors}")
  endif()
endfunction()

function(_gpustack_before_enabling)
  _gpustack_get(stack compiler compiler_is_clang host_compiler root first_architecture)
  _gpustack_get(stack library_dir nvcc_misses_libraries)
  # CMake keeps the directories of nvcc's link line, as seen while enabling, for every later link.
  if(nvcc_misses_libraries)
    _gpustack_link_toolkit(toolkit_links "${library_dir}")
    _gpustack_set(run users_nvcc_flags "$ENV{NVCC_APPEND_FLAGS}")
    _gpustack_save(run toolkit_links)
    set(ENV{NVCC_APPEND_FLAGS} "$ENV{NVCC_APPEND_FLAGS} -L\"${toolkit_links}\"")
  endif()
  _gpustack_set(run is_enabling TRUE)
  variable_watch(CMAKE_CUDA_COMPILER_ID_RESULT _gpustack_on_cmakes_check)
  variable_watch(CMAKE_CUDA_ABI_COMPILED _gpustack_on_cmakes_check)
  if(
    NOT CMAKE_CUDA_COMPILER
    AND "$ENV{CUDACXX}" STREQUAL ""
    AND NOT CMAKE_GENERATOR MATCHES "^Visual"
  )
    set(CMAKE_CUDA_COMPILER "${compiler}" PARENT_SCOPE)
  endif()
  if(NOT CMAKE_CUDA_HOST_COMPILER AND NOT host_compiler STREQUAL "")
    set(CMAKE_CUDA_HOST_COMPILER "${host_compiler}" PARENT_SCOPE)
  endif()
  if(compiler_is_clang AND NOT CUDAToolkit_ROOT)
    set(CUDAToolkit_ROOT "${root}" PARENT_SCOPE)
  endif()
  # CMake's own checks compile for every entry, and older releases refuse some spellings.
  set(CMAKE_CUDA_ARCHITECTURES "${first_architecture}" PARENT_SCOPE)
endfunction()

function(_gpustack_after_enabling)
  _gpustack_set(run is_enabling FALSE)
  _gpustack_get(run toolkit_links users_nvcc_flags)
  if(NOT toolkit_links STREQUAL "")
    set(ENV{NVCC_APPEND_FLAGS} "${users_nvcc_flags}")
    # FindCUDAToolkit looks for the other libraries beside this one.
    if(NOT CUDA_CUDART AND EXISTS "${toolkit_links}/libcudart.so")
      set(CUDA_CUDART "${toolkit_links}/libcudart.so" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# CMake puts the host compiler's directories on every link line with CUDA in it, and links a program
# of CUDA alone with that compiler. Its libstdc++ cannot serve objects of a newer C++ compiler.
function(_gpustack_keep_the_newer_cxx_runtime)
  _gpustack_get(stack host_has_older_runtime)
  _gpustack_set(run has_own_link_line TRUE)
  if(NOT host_has_older_runtime OR NOT CMAKE_CXX_COMPILER_LOADED)
    return()
  endif()
  set(kept "")
  foreach(each IN LISTS CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES)
    if(each IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES OR NOT EXISTS "${each}/libstdc++.so")
      list(APPEND kept "${each}")
    endif()
  endforeach()
  set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "${kept}" PARENT_SCOPE)
  set(CMAKE_CUDA_HOST_LINK_LAUNCHER "${CMAKE_CXX_COMPILER}" PARENT_SCOPE)
endfunction()

function(_gpustack_apply_architectures)
  _gpustack_get(stack architectures)
  # The cache entry serves directories that enable CUDA themselves. One of the user's is left alone.
  _gpustack_cached_architectures_are_ours(ours)
  if(ours OR NOT DEFINED CACHE{CMAKE_CUDA_ARCHITECTURES})
    set(help "Chosen by GpuStack: ${architectures}")
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "${help}" FORCE)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" PARENT_SCOPE)
  _gpustack_note_directory()
endfunction()
