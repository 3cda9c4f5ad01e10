#[=======================================================================[.rst:
gpustack_enable_cuda
--------------------

.. code-block:: cmake

  gpustack_enable_cuda()

Enables the CUDA language with the compiler, host compiler and architectures that
``find_package(GpuStack)`` chose. If CUDA is already enabled, it only sets
``CMAKE_CUDA_ARCHITECTURES``. It stops with the cause if CUDA cannot be compiled.

Like ``enable_language()``, it must be called at file scope, in the highest directory
whose targets use CUDA.
#]=======================================================================]

macro(gpustack_enable_cuda)
  if(${ARGC} GREATER 0)
    message(
      FATAL_ERROR
      "gpustack_enable_cuda() takes no arguments. Set GPUSTACK_ARCHITECTURES before find_package(GpuStack)."
    )
  endif()
  _gpustack_why_not_enable()
  if(_gpustack_refusal)
    message(FATAL_ERROR "${_gpustack_refusal}")
  endif()
  unset(_gpustack_refusal)
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    _gpustack_before_enabling()
    enable_language(CUDA)
    _gpustack_after_enabling()
  endif()
  _gpustack_apply_architectures()
endmacro()
