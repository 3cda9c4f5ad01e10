# What the commands for installing share.

# Once the whole tree is configured, calls `command` with a record of the variables that the further
# arguments name, as they are now.
function(_gpustack_at_the_end _command)
  _gpustack_new_record(_call call)
  _gpustack_save(${_call} ${ARGN})
  cmake_language(
    EVAL CODE "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\" CALL ${_command} ${_call})"
  )
endfunction()

# Notes that `command` has been called, for the last look at the architectures.
function(_gpustack_note_shipping command)
  _gpustack_set(run ships ${command})
  _gpustack_set(run may_print TRUE)
endfunction()

# Sets `out` to the targets behind these names, which must be the project's own.
function(_gpustack_own_targets out command)
  set(targets "")
  foreach(name IN LISTS ARGN)
    set(is_imported TRUE)
    if(TARGET "${name}")
      get_property(is_imported TARGET "${name}" PROPERTY IMPORTED)
    endif()
    if(is_imported)
      message(FATAL_ERROR "${command}: \"${name}\" is not a target that this project builds.")
    endif()
    get_property(real TARGET "${name}" PROPERTY NAME)
    list(APPEND targets "${real}")
  endforeach()
  set(${out} "${targets}" PARENT_SCOPE)
endfunction()

# Sets `out` to the library that `name` means, in any letter case, or to CUDA.
function(_gpustack_library_named out command name)
  _gpustack_get(package libraries)
  _gpustack_component_named(component "${name}")
  if(name MATCHES "^[Cc][Uu][Dd][Aa]$")
    set(component CUDA)
  elseif(NOT component IN_LIST libraries)
    list(JOIN libraries ", " known)
    message(FATAL_ERROR "${command}: \"${name}\" is not ${known} or CUDA.")
  endif()
  set(${out} ${component} PARENT_SCOPE)
endfunction()

# Sets `out` to the probe's answer on what of NVIDIA's the `entries` of linked.cmake lead to.
function(_gpustack_ask_for_bundle out names entries)
  _gpustack_texts_of(links LG "${entries}")
  _gpustack_texts_of(link_directories D "${entries}")
  set(targets "")
  _gpustack_put_variables(targets "" names links link_directories)
  _gpustack_ask_about_stack(answer bundle targets)
  set(${out} ${answer} PARENT_SCOPE)
  _gpustack_texts_of(hidden H "${entries}")
  list(FILTER hidden INCLUDE REGEX "cu[bdfrst]|nv[A-Za-z]|npp|nccl|CUDA|GpuStack")
  _gpustack_is_news(is_news "hidden ${hidden}")
  if(hidden AND is_news)
    list(JOIN hidden ", " hidden)
    message(
      WARNING
      " GpuStack cannot tell what these links of ${names} lead to, so it does not ship them: ${hidden}\n   fix  link them without a generator expression"
    )
  endif()
endfunction()

# Gives a target that is installed in `from` run paths to the further directories.
function(_gpustack_add_run_paths target from)
  get_filename_component(start "${from}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")
  get_property(paths TARGET "${target}" PROPERTY INSTALL_RPATH)
  foreach(to IN LISTS ARGN)
    get_filename_component(whole "${to}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")
    file(RELATIVE_PATH relative "${start}" "${whole}")
    string(REGEX REPLACE "/$" "" path "$ORIGIN/${relative}")
    list(APPEND paths "${path}")
    # With another --prefix, the target moves and that directory does not.
    if(IS_ABSOLUTE "${to}" AND NOT IS_ABSOLUTE "${from}")
      list(APPEND paths "${whole}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES paths)
  set_property(TARGET "${target}" PROPERTY INSTALL_RPATH "${paths}")
endfunction()
