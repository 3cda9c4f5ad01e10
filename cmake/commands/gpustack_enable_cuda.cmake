#[=======================================================================[.rst:
gpustack_enable_cuda
--------------------

.. code-block:: cmake

  gpustack_enable_cuda([OPTIONAL])

Enables the CUDA language with the compiler, host compiler and architectures that
``find_package(GpuStack)`` chose. If CUDA is already enabled, it only sets
``CMAKE_CUDA_ARCHITECTURES``. It stops with the cause if CUDA cannot be compiled.
It also calls ``gpustack_share_choices()``.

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
    gpustack_share_choices()
    if(NOT CMAKE_CUDA_COMPILER_LOADED)
      _gpustack_begin_own_enabling()
      enable_language(CUDA)
    endif()
    _gpustack_end_own_enabling()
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
  _gpustack_choose_host_for_the_standard()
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

function(_gpustack_begin_own_enabling)
  _gpustack_set(run enabler own)
  _gpustack_before_enabling()
endfunction()

function(_gpustack_end_own_enabling)
  _gpustack_after_enabling()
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
