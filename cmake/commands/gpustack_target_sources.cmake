#[=======================================================================[.rst:
gpustack_target_sources
-----------------------

.. code-block:: cmake

  gpustack_target_sources(<target> ARCHITECTURES <entry>... SOURCES <file>... [DEFINE <macro>])

Adds the sources to the target, and compiles them for the best of the entries for each
GPU that the tree serves, as ``gpustack_select_architectures()`` finds them. In all else
they are the target's own private sources. ``<macro>`` is defined in all of its sources.

If no entry fits or there is no CUDA, the sources are left out and the macro is not
defined. The project must pick these kernels at run time: no check requires them.
#]=======================================================================]

function(gpustack_target_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" DEFINE "ARCHITECTURES;SOURCES")
  _gpustack_target_sources_problem(problem "${target}")
  if(NOT problem STREQUAL "")
    # The target comes first.
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 word)
    set(problem "does not expect \"${word}\" there")
  elseif("${arg_ARCHITECTURES}" STREQUAL "")
    set(problem "needs ARCHITECTURES, with at least one entry")
  elseif("${arg_SOURCES}" STREQUAL "")
    set(problem "needs SOURCES, with at least one file")
  elseif(arg_SOURCES MATCHES "\\$<")
    set(problem "takes no generator expression in SOURCES")
  elseif("DEFINE" IN_LIST ARGN AND NOT "${arg_DEFINE}" MATCHES "^[A-Za-z_][A-Za-z0-9_]*(=|$)")
    set(problem "needs the name of a macro after DEFINE")
  endif()
  if(NOT problem STREQUAL "")
    set(usage "<target> ARCHITECTURES <entry>... SOURCES <file>... [DEFINE <macro>]")
    message(FATAL_ERROR " gpustack_target_sources() ${problem}.\n Its arguments are ${usage}")
  endif()
  _gpustack_ask_for_selection(answer "${arg_ARCHITECTURES}" "gpustack_target_sources()")
  _gpustack_get("${answer}" selection)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT answer STREQUAL "" AND NOT "CUDA" IN_LIST languages)
    message(
      FATAL_ERROR
      "gpustack_target_sources() needs CUDA, so call gpustack_enable_cuda() first."
    )
  elseif(selection STREQUAL "")
    return()
  endif()
  foreach(source IN LISTS arg_SOURCES)
    _gpustack_path_of_source(path "${source}" "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
    _gpustack_add_picked_source("${target}" "${path}" "${selection}")
  endforeach()
  set_property(TARGET "${target}" APPEND PROPERTY COMPILE_DEFINITIONS ${arg_DEFINE})
endfunction()

# Sets `out` to why that target cannot take sources, or to nothing.
function(_gpustack_target_sources_problem out target)
  set(${out} "needs a target first, and there is none called \"${target}\"" PARENT_SCOPE)
  if(NOT TARGET "${target}")
    return()
  endif()
  foreach(name IN ITEMS ALIASED_TARGET IMPORTED TYPE)
    get_property(${name} TARGET "${target}" PROPERTY ${name})
  endforeach()
  if(IMPORTED OR TYPE MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
    set(${out} "cannot add to ${target}, which compiles nothing" PARENT_SCOPE)
  elseif(ALIASED_TARGET)
    set(${out} "cannot add to the alias ${target}; name ${ALIASED_TARGET}" PARENT_SCOPE)
  else()
    set(${out} "" PARENT_SCOPE)
  endif()
endfunction()
