# Makes each build notice that the toolkit or a library has changed. CMake itself compares only dates,
# and the files of a newer package may be older than the build tree.

# The places that lead to the toolkit, any of which may be a link that is pointed elsewhere.
function(_gpustack_watch_toolkit)
  _gpustack_read_paths(roots CUDAToolkit_ROOT ENV{CUDAToolkit_ROOT} ENV{CUDA_HOME} ENV{CUDA_PATH} CMAKE_PREFIX_PATH)
  _gpustack_get(stack include_dirs compiler shared_runtime static_runtime)
  list(GET include_dirs 0 include)
  _gpustack_append(run watched ${roots} /usr/local/cuda "${include}/cuda_runtime_api.h" ${compiler} ${shared_runtime} ${static_runtime})
endfunction()

# Only another command line recompiles an object whose headers look older than it.
function(_gpustack_recompile_for_another_toolkit targets)
  _gpustack_get(stack root version)
  string(MD5 toolkit "${root} ${version}")
  if(NOT DEFINED CACHE{_gpustack_began_with})
    set(_gpustack_began_with ${toolkit} CACHE INTERNAL "A hash of this tree's first toolkit")
  elseif(NOT _gpustack_began_with STREQUAL toolkit)
    set_property(
      TARGET ${targets}
      APPEND
      PROPERTY COMPILE_DEFINITIONS GPUSTACK_DETAIL_TOOLKIT_${toolkit}
    )
  endif()
endfunction()

function(_gpustack_write_fingerprint directory script)
  _gpustack_get(run watched)
  list(REMOVE_DUPLICATES watched)
  _gpustack_fingerprint(fingerprint ${watched})
  file(WRITE "${directory}/paths" "${watched}")
  file(WRITE "${directory}/fingerprint" "${fingerprint}")
  file(REMOVE "${directory}/changed")
  if(NOT EXISTS "${directory}/stack")
    file(TOUCH "${directory}/stack")
  endif()
  # As a copy, it needs no path but its own.
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fingerprint.cmake" code)
  file(WRITE "${script}" "${code}")
endfunction()

# In a build directory with some characters in its name, none does.
function(_gpustack_custom_commands_work out)
  _gpustack_missing_brackets(missing "${CMAKE_BINARY_DIR}")
  set(${out} TRUE PARENT_SCOPE)
  if(CMAKE_BINARY_DIR MATCHES "[#<>]|\\$\\(" OR NOT missing STREQUAL "")
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(_gpustack_check_at_each_build targets)
  _gpustack_custom_commands_work(can_run)
  if(NOT can_run)
    return() # The build compares only dates.
  endif()
  set(directory "${CMAKE_BINARY_DIR}/gpustack/watch")
  set(script "${directory}/check.cmake")
  _gpustack_write_fingerprint("${directory}" "${script}")
  if(CMAKE_GENERATOR MATCHES "Ninja")
    # Ninja brings the inputs of its own file up to date before it builds anything. `changed` is
    # usually absent and `stack` has no command, so `clean` removes neither, and configures nothing.
    add_custom_command(
      OUTPUT "${directory}/changed"
      COMMAND "${CMAKE_COMMAND}" -P "${script}"
      COMMENT "Re-checking the CUDA stack"
      VERBATIM
    )
    add_custom_command(OUTPUT "${directory}/stack" DEPENDS "${directory}/changed")
    add_custom_target(_gpustack_check DEPENDS "${directory}/stack")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${directory}/stack")
  elseif(CMAKE_GENERATOR MATCHES "Makefiles")
    # Make reads each target's rules only when it comes to that target.
    add_custom_target(
      _gpustack_check
      COMMAND "${CMAKE_COMMAND}" -DCONFIGURE=ON -P "${script}"
      WORKING_DIRECTORY "${CMAKE_BINARY_DIR}"
      VERBATIM
    )
    foreach(target IN LISTS targets)
      add_dependencies("${target}" _gpustack_check)
    endforeach()
  endif()
endfunction()
