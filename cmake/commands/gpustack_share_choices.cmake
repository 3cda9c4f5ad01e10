#[=======================================================================[.rst:
gpustack_share_choices
----------------------

.. code-block:: cmake

  gpustack_share_choices()

Makes the finders that run after it, in this directory and below, take GpuStack's
toolkit, host compiler, libraries and architectures. That includes FindCUDA,
FindCUDAToolkit, PyTorch's config file, and a dependency's own FindCUDNN or
``enable_language(CUDA)``.

``gpustack_enable_cuda()`` calls it. Call it again if a later ``find_package(GpuStack)``
finds more libraries. It does nothing if no toolkit was found.
#]=======================================================================]

function(gpustack_share_choices)
  if(ARGC GREATER 0)
    message(FATAL_ERROR "gpustack_share_choices() takes no arguments.")
  endif()
  _gpustack_get(stack root architectures)
  _gpustack_get(run goes_without_cuda)
  if(NOT root STREQUAL "" AND NOT goes_without_cuda)
    _gpustack_mark_early_targets()
    _gpustack_share()
    _gpustack_watch_enabling()
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" PARENT_SCOPE)
  endif()
endfunction()
