#[=======================================================================[.rst:
gpustack_use_wheels
-------------------

.. code-block:: cmake

  gpustack_use_wheels(<target> DESTINATION <dir>)

For a target that is installed in ``<dir>`` below site-packages: gives it run paths
to those of NVIDIA's wheels that hold the libraries which it loads. It does not
install the target. Where ``wheel.install-dir`` is set, ``<dir>`` begins with it.

``GpuStack_WHEEL_REQUIREMENTS`` gains the requirements for what the target links so
far. As the configure run ends, they are printed with the names that auditwheel must
exclude. Copy them into ``pyproject.toml``: CMake runs too late to fill them in.
#]=======================================================================]

function(gpustack_use_wheels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" DESTINATION "")
  if(
    "${arg_DESTINATION}" STREQUAL ""
    OR DEFINED arg_UNPARSED_ARGUMENTS
    OR IS_ABSOLUTE "${arg_DESTINATION}"
  )
    message(
      FATAL_ERROR
      " Usage: gpustack_use_wheels(<target> DESTINATION <directory below site-packages>)"
    )
  endif()
  _gpustack_note_shipping(gpustack_use_wheels)
  _gpustack_own_targets(target gpustack_use_wheels "${target}")
  _gpustack_get(stack root)
  if(NOT root STREQUAL "")
    _gpustack_follow_links(entries unused "${target}")
    _gpustack_ask_for_bundle(answer "${target}" "${entries}")
    _gpustack_get(${answer} wheel_requirements)
    _gpustack_append(run wheel_requirements ${wheel_requirements})
    _gpustack_at_the_end(_gpustack_lead_to_wheels target arg_DESTINATION)
  endif()
  _gpustack_get(run wheel_requirements)
  list(REMOVE_DUPLICATES wheel_requirements)
  set(GpuStack_WHEEL_REQUIREMENTS "${wheel_requirements}" PARENT_SCOPE)
endfunction()

function(_gpustack_lead_to_wheels call)
  _gpustack_get(${call} target arg_DESTINATION)
  _gpustack_follow_links(entries unused "${target}")
  _gpustack_ask_for_bundle(answer "${target}" "${entries}")
  _gpustack_get(${answer} wheel_directories wheel_requirements wheel_exclusions to_name_with_wheels)
  _gpustack_get(stack version)
  if(version VERSION_LESS 11)
    set(problem "NVIDIA has no wheels for CUDA ${version}. Use gpustack_install_runtime().")
    message(SEND_ERROR "gpustack_use_wheels: ${problem}")
  elseif(WIN32)
    set(advice "its package must call os.add_dll_directory() for NVIDIA's wheels")
    message(STATUS "${target}: a DLL has no run path, so ${advice}")
  else()
    _gpustack_add_run_paths("${target}" "${arg_DESTINATION}" ${wheel_directories})
    _gpustack_always_linked(always ${to_name_with_wheels})
    set_property(TARGET "${target}" APPEND PROPERTY LINK_LIBRARIES ${always})
  endif()
  list(TRANSFORM wheel_requirements REPLACE ".+" "\"\\0\"")
  list(JOIN wheel_requirements ", " requirements)
  list(JOIN wheel_exclusions " --exclude " exclusions)
  message(STATUS "GpuStack: the wheel with ${target}")
  message(STATUS "  dependencies = [${requirements}]")
  if(NOT WIN32)
    message(STATUS "  auditwheel repair --exclude ${exclusions}")
  endif()
endfunction()
