# Tells whether files have changed, whatever their dates. As a script, it is run by each build:
#   cmake -DDIRECTORY=<where the last fingerprint is> [-DSOURCE=<dir> -DBUILD=<dir>] -P fingerprint.cmake
# On a change it touches the files that CMake regenerates on, or with SOURCE regenerates itself.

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

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  cmake_policy(VERSION 3.20)
  file(READ "${DIRECTORY}/paths" paths)
  file(READ "${DIRECTORY}/fingerprint" before)
  _gpustack_fingerprint(now ${paths})
  if(NOT now STREQUAL before)
    file(TOUCH "${DIRECTORY}/changed" "${DIRECTORY}/stack")
    if(DEFINED SOURCE)
      execute_process(
        COMMAND "${CMAKE_COMMAND}" -S "${SOURCE}" -B "${BUILD}"
        COMMAND_ERROR_IS_FATAL ANY
      )
    endif()
  endif()
endif()
