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
  _gpustack_note_shipping(gpustack_install_runtime)
  _gpustack_get(package libraries)
  set(components "")
  foreach(library IN LISTS arg_LIBRARIES)
    _gpustack_library_named(component gpustack_install_runtime "${library}")
    list(APPEND components ${component})
  endforeach()
  if(NOT DEFINED arg_LIBRARIES AND NOT DEFINED arg_TARGETS)
    set(components ${libraries} CUDA)
    list(REMOVE_ITEM components Torch)
  endif()
  if(DEFINED arg_TARGETS)
    _gpustack_at_the_end(_gpustack_install_bundle components arg_DESTINATION arg_COMPONENT arg_TARGETS arg_TARGETS_DESTINATION)
  else()
    _gpustack_new_record(call call)
    _gpustack_save(${call} components arg_DESTINATION arg_COMPONENT)
    _gpustack_install_bundle(${call})
  endif()
endfunction()

# A target in an absolute directory stays where it is when another --prefix moves the libraries.
function(_gpustack_warn_of_another_prefix options)
  string(REGEX REPLACE "/$" "" prefix "${CMAKE_INSTALL_PREFIX}")
  string(MD5 prefix "${prefix}")
  install(
    CODE
      "string(MD5 _gpustack_prefix \"\${CMAKE_INSTALL_PREFIX}\")
  if(NOT _gpustack_prefix STREQUAL \"${prefix}\")
    message(WARNING \" gpustack_install_runtime: with this prefix, the targets will not find NVIDIA's libraries, since their TARGETS_DESTINATION is absolute\\n   fix  make it relative, or configure with this CMAKE_INSTALL_PREFIX\")
  endif()"
    ${options}
  )
endfunction()

function(_gpustack_install_bundle call)
  _gpustack_get(${call} components arg_DESTINATION arg_COMPONENT arg_TARGETS arg_TARGETS_DESTINATION)
  _gpustack_own_targets(targets gpustack_install_runtime ${arg_TARGETS})
  _gpustack_get(stack root runtime_file)
  if(root STREQUAL "")
    return()
  endif()
  _gpustack_follow_links(entries reached ${targets})
  _gpustack_set(found_CUDA files "${runtime_file}")
  foreach(component IN LISTS components)
    _gpustack_get(found_${component} files)
    list(TRANSFORM files PREPEND G)
    list(APPEND entries ${files})
  endforeach()
  _gpustack_ask_for_bundle(answer "${targets}" "${entries}")
  _gpustack_print_findings(${answer})
  _gpustack_get(${answer} to_name bundle_names bundle_paths)

  set(destinations "")
  _gpustack_always_linked(always ${to_name})
  foreach(target IN LISTS reached)
    get_property(type TARGET "${target}" PROPERTY TYPE)
    set(from "${arg_DESTINATION}")
    if(NOT arg_TARGETS_DESTINATION STREQUAL "" AND target IN_LIST targets)
      set(from "${arg_TARGETS_DESTINATION}")
    elseif(type STREQUAL "EXECUTABLE")
      set(from bin)
    endif()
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
  list(TRANSFORM arg_COMPONENT PREPEND "COMPONENT;" OUTPUT_VARIABLE options)
  if(
    IS_ABSOLUTE "${arg_TARGETS_DESTINATION}"
    AND NOT IS_ABSOLUTE "${arg_DESTINATION}"
    AND NOT WIN32
  )
    _gpustack_warn_of_another_prefix("${options}")
  endif()
  list(REMOVE_DUPLICATES destinations)
  foreach(destination IN LISTS destinations)
    foreach(name path IN ZIP_LISTS bundle_names bundle_paths)
      _gpustack_plain_path(path "${path}")
      install(PROGRAMS "${path}" DESTINATION "${destination}" RENAME "${name}" ${options})
    endforeach()
  endforeach()
endfunction()
