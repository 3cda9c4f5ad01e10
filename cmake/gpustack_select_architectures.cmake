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
  _gpustack_recall(root goes_without_cuda)
  set(_gpustack_answer_selection "")
  if(NOT root STREQUAL "" AND NOT goes_without_cuda)
    _gpustack_ask_about_toolkit(select "${ARGN}")
    include("${answer_file}")
    if(NOT "${_gpustack_answer_errors}" STREQUAL "")
      message(FATAL_ERROR "${_gpustack_answer_errors}")
    endif()
  endif()
  set(${out} "${_gpustack_answer_selection}" PARENT_SCOPE)
endfunction()
