# Writes each find module as one file that can be copied alone:
#   cmake -DDESTINATION=<directory> -P packaging/cmake/write_modules.cmake
cmake_policy(VERSION 3.20...4.4)

# Sets `out` to the text of `file`, with each file that it includes from this tree in its place.
function(_gpustack_inline_includes out file)
  file(READ "${file}" code)
  cmake_path(GET file PARENT_PATH directory)
  while(code MATCHES "\ninclude\\(\"\\\${CMAKE_CURRENT_LIST_DIR}/([^\"]+)\"\\)")
    set(line "${CMAKE_MATCH_0}")
    _gpustack_inline_includes(included "${directory}/${CMAKE_MATCH_1}")
    string(REPLACE "${line}" "\n${included}" code "${code}")
  endwhile()
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

function(_gpustack_write_modules destination)
  file(GLOB modules "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../cmake/modules/Find*.cmake")
  foreach(module IN LISTS modules)
    _gpustack_inline_includes(code "${module}")
    if(code MATCHES "CMAKE_CURRENT_(FUNCTION_)?LIST_DIR" OR NOT code MATCHES "\nfunction\\(")
      message(FATAL_ERROR "${module} cannot be made one file: write its includes as the others do.")
    endif()
    # A copy outlives its release, and must not redefine the commands of a later package.
    string(REPLACE "_gpustack_" "_gpustack_copy_" code "${code}")
    cmake_path(GET module FILENAME name)
    file(WRITE "${destination}/${name}" "${code}")
  endforeach()
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  if(NOT DESTINATION)
    message(FATAL_ERROR "Usage: cmake -DDESTINATION=<directory> -P ${CMAKE_CURRENT_LIST_FILE}")
  endif()
  _gpustack_write_modules("${DESTINATION}")
endif()
