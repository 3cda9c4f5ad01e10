# What the commands for installing share.

# Calls `command` once the whole tree is configured, with the arguments as they are now.
function(_gpustack_at_the_end command)
  _gpustack_recall(late_calls)
  string(APPEND late_calls "+")
  _gpustack_remember(late_calls "${late_calls}")
  _gpustack_remember(late_${late_calls} "${ARGN}")
  cmake_language(
    EVAL CODE
      "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL _gpustack_call_late ${command} ${late_calls})"
  )
endfunction()

function(_gpustack_call_late command call)
  get_property(arguments GLOBAL PROPERTY _gpustack_late_${call})
  cmake_language(CALL ${command} ${arguments})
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

# Asks what of NVIDIA's the `records` of linked.cmake lead to. Sets `answer_file`.
function(_gpustack_ask_for_bundle names records)
  _gpustack_texts_of(links LG "${records}")
  _gpustack_texts_of(directories D "${records}")
  string(
    REPLACE "%"
    "%25"
    lines
    "names=${names}\nlinks=${links}\nlink_directories=${directories}\n"
  )
  _gpustack_ask_about_toolkit(bundle 1 targets "${lines}")
  set(answer_file "${answer_file}" PARENT_SCOPE)
  list(FILTER records INCLUDE REGEX "^H.*(cu[bdfrst]|nv[A-Za-z]|npp|nccl|CUDA|GpuStack)")
  _gpustack_texts_of(hidden H "${records}")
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
  cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
  get_property(paths TARGET "${target}" PROPERTY INSTALL_RPATH)
  foreach(to IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    file(RELATIVE_PATH relative "${from}" "${to}")
    string(REGEX REPLACE "/$" "" path "$ORIGIN/${relative}")
    list(APPEND paths "${path}")
  endforeach()
  list(REMOVE_DUPLICATES paths)
  set_property(TARGET "${target}" PROPERTY INSTALL_RPATH "${paths}")
endfunction()

# The link items that make a target load these files although it calls nothing in them.
function(_gpustack_always_linked out)
  set(${out} "" PARENT_SCOPE)
  if(ARGN)
    set(${out} -Wl,--push-state,--no-as-needed ${ARGN} -Wl,--pop-state PARENT_SCOPE)
  endif()
endfunction()
