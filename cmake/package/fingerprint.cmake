# Tells whether files have changed, whatever their dates. Each build runs a copy of it that lies
# beside the last fingerprint. On a change that touches the files which CMake regenerates on, and with
# -DCONFIGURE=ON it configures the working directory.

function(_gpustack_fingerprint out)
  set(text "")
  foreach(path IN LISTS ARGN)
    get_filename_component(real "${path}" REALPATH)
    string(APPEND text "${real}")
    if(EXISTS "${real}" AND NOT IS_DIRECTORY "${real}")
      file(SIZE "${real}" size)
      file(TIMESTAMP "${real}" time "%s" UTC)
      string(APPEND text " ${size} ${time}")
      # Packages may give every release one date, and a version's digits leave the size alone.
      if(real MATCHES "\\.h$" AND size GREATER 0)
        file(READ "${real}" head LIMIT 32768) # The version stands near the top.
        string(MD5 hash "${head}")
        string(APPEND text " ${hash}")
      endif()
    endif()
    string(APPEND text "\n")
  endforeach()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

if(DEFINED CMAKE_SCRIPT_MODE_FILE AND CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  cmake_policy(VERSION 3.20)
  cmake_path(GET CMAKE_SCRIPT_MODE_FILE PARENT_PATH directory)
  file(READ "${directory}/paths" paths)
  file(READ "${directory}/fingerprint" before)
  _gpustack_fingerprint(now ${paths})
  if(NOT now STREQUAL before)
    file(TOUCH "${directory}/changed" "${directory}/stack")
    if(CONFIGURE)
      execute_process(COMMAND "${CMAKE_COMMAND}" . COMMAND_ERROR_IS_FATAL ANY)
    endif()
  endif()
endif()
