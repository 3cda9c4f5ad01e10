#[=======================================================================[.rst:
gpustack_select_architectures
-----------------------------

.. code-block:: cmake

  gpustack_select_architectures(<out> <entry>...)

Sets ``<out>`` to the best of the entries for each GPU that
``GpuStack_CUDA_ARCHITECTURES`` serves. The entries may be in any spelling, and those
that the toolkit cannot build are skipped. The result is in CMake's syntax, and is empty
if none fits or there is no CUDA.
#]=======================================================================]

function(gpustack_select_architectures out)
  _gpustack_ask_for_selection(answer "${ARGN}" "gpustack_select_architectures()")
  _gpustack_get("${answer}" selection)
  set(${out} "${selection}" PARENT_SCOPE)
endfunction()

# Sets `out` to the probe's answer, or to nothing if there is no CUDA. Errors name the `command`.
function(_gpustack_ask_for_selection out entries command)
  _gpustack_get(stack root)
  _gpustack_get(run goes_without_cuda)
  set(answer "")
  if(NOT root STREQUAL "" AND NOT goes_without_cuda)
    _gpustack_ask_about_stack(answer select entries command)
    _gpustack_get(${answer} errors)
    if(NOT errors STREQUAL "")
      message(FATAL_ERROR "${errors}")
    endif()
  endif()
  set(${out} "${answer}" PARENT_SCOPE)
endfunction()
