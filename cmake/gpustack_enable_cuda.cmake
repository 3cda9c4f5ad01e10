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
  _gpustack_decide_on_enabling(${ARGN})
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
