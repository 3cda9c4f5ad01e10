#[=======================================================================[.rst:
gpustack_select_architectures
-----------------------------

.. code-block:: cmake

  gpustack_select_architectures(<out> <entry>...)

Sets ``<out>`` to those entries that the toolkit can build and that run on a
capability of ``GpuStack_CUDA_ARCHITECTURES``. The entries may be in any spelling.
The result is in CMake's syntax, and is empty if none is left or there is no CUDA.
#]=======================================================================]

function(gpustack_select_architectures out)
  _gpustack_get(stack root)
  _gpustack_get(run goes_without_cuda)
  set(selection "")
  if(NOT root STREQUAL "" AND NOT goes_without_cuda)
    set(entries "${ARGN}")
    _gpustack_ask_about_stack(answer select entries)
    _gpustack_get(${answer} selection errors)
    if(NOT errors STREQUAL "")
      message(FATAL_ERROR "${errors}")
    endif()
  endif()
  set(${out} "${selection}" PARENT_SCOPE)
endfunction()
