#[=======================================================================[.rst:
gpustack_install_runtime
------------------------

.. code-block:: cmake

  gpustack_install_runtime(DESTINATION <dir> [COMPONENT <name>] [LIBRARIES <component>...]
                           [TARGETS <target>... [TARGETS_DESTINATION <dir>]])

Installs NVIDIA's libraries into one directory, unchanged, each under the name that
the loader asks for. That includes what they open later, such as cuDNN's
sub-libraries and NVRTC's builtins. It never includes the driver, a stub, or a
library of the operating system.

With ``TARGETS``, it installs all that those targets load, and sets their run paths.
The project installs the targets itself, in ``TARGETS_DESTINATION``: by default ``bin``
for a program and ``DESTINATION`` for a library. On Windows the DLLs go there too.

Without it, it installs the libraries found so far. ``LIBRARIES`` names some of the
package's components and ``CUDA`` (the shared CUDA runtime). One that was not found is
passed over.
#]=======================================================================]

function(gpustack_install_runtime)
  cmake_parse_arguments(
    PARSE_ARGV 0
    arg
    ""
    "DESTINATION;COMPONENT;TARGETS_DESTINATION"
    "LIBRARIES;TARGETS"
  )
  if(
    "${arg_DESTINATION}" STREQUAL ""
    OR DEFINED arg_UNPARSED_ARGUMENTS
    OR DEFINED arg_KEYWORDS_MISSING_VALUES
    OR (DEFINED arg_TARGETS_DESTINATION AND NOT DEFINED arg_TARGETS)
  )
    message(
      FATAL_ERROR
      " Usage: gpustack_install_runtime(DESTINATION <dir> [COMPONENT <name>] [LIBRARIES <component>...] [TARGETS <target>... [TARGETS_DESTINATION <dir>]])"
    )
  endif()
  _gpustack_recall(libraries)
  set(components "")
  foreach(library IN LISTS arg_LIBRARIES)
    _gpustack_component_named(component "${library}")
    if(library MATCHES "^[Cc][Uu][Dd][Aa]$")
      set(component CUDA)
    elseif(NOT component IN_LIST libraries)
      list(JOIN libraries ", " known)
      message(FATAL_ERROR "gpustack_install_runtime: \"${library}\" is not ${known} or CUDA.")
    endif()
    list(APPEND components ${component})
  endforeach()
  if(NOT DEFINED arg_LIBRARIES AND NOT DEFINED arg_TARGETS)
    set(components ${libraries} CUDA)
  endif()
  set(options DESTINATION "${arg_DESTINATION}" LIBRARIES ${components})
  foreach(name IN ITEMS COMPONENT TARGETS_DESTINATION)
    if(DEFINED arg_${name})
      list(APPEND options ${name} "${arg_${name}}")
    endif()
  endforeach()
  if(DEFINED arg_TARGETS)
    _gpustack_at_the_end(_gpustack_install_bundle ${options} TARGETS ${arg_TARGETS})
  else()
    _gpustack_install_bundle(${options})
  endif()
endfunction()

# Sets `out` to where the project installs that target.
function(_gpustack_destination_of out target)
  get_property(type TARGET "${target}" PROPERTY TYPE)
  if(DEFINED arg_TARGETS_DESTINATION AND target IN_LIST targets)
    set(${out} "${arg_TARGETS_DESTINATION}" PARENT_SCOPE)
  elseif(type STREQUAL "EXECUTABLE")
    set(${out} bin PARENT_SCOPE)
  else()
    set(${out} "${arg_DESTINATION}" PARENT_SCOPE)
  endif()
endfunction()

function(_gpustack_install_bundle)
  cmake_parse_arguments(
    PARSE_ARGV 0
    arg
    ""
    "DESTINATION;COMPONENT;TARGETS_DESTINATION"
    "LIBRARIES;TARGETS"
  )
  _gpustack_own_targets(targets gpustack_install_runtime ${arg_TARGETS})
  _gpustack_recall(root)
  if(root STREQUAL "")
    return()
  endif()
  _gpustack_follow_links(${targets})
  foreach(component IN LISTS arg_LIBRARIES)
    _gpustack_recall(${component}_files)
    list(TRANSFORM ${component}_files PREPEND G)
    list(APPEND records ${${component}_files})
  endforeach()
  _gpustack_ask_for_bundle("${targets}" "${records}")
  include("${answer_file}")
  _gpustack_print_short_answer()

  set(destinations "")
  _gpustack_always_linked(always ${_gpustack_answer_to_name})
  foreach(target IN LISTS reached)
    get_property(type TARGET "${target}" PROPERTY TYPE)
    _gpustack_destination_of(from "${target}")
    if(NOT type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
      continue()
    elseif(NOT WIN32)
      # A run path is not inherited, so the project's own libraries need one too.
      _gpustack_add_run_paths("${target}" "${from}" "${arg_DESTINATION}")
    endif()
    if(target IN_LIST targets AND WIN32)
      list(APPEND destinations "${from}")
    elseif(target IN_LIST targets)
      set_property(TARGET "${target}" APPEND PROPERTY LINK_LIBRARIES ${always})
    endif()
  endforeach()
  if(destinations STREQUAL "")
    set(destinations "${arg_DESTINATION}")
  endif()
  set(options "")
  if(DEFINED arg_COMPONENT)
    set(options COMPONENT "${arg_COMPONENT}")
  endif()
  list(REMOVE_DUPLICATES destinations)
  foreach(destination IN LISTS destinations)
    foreach(name path IN ZIP_LISTS _gpustack_answer_bundle_names _gpustack_answer_bundle_paths)
      install(PROGRAMS "${path}" DESTINATION "${destination}" RENAME "${name}" ${options})
    endforeach()
  endforeach()
endfunction()
