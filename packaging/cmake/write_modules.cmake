# Writes each find module as one file that can be copied alone:
#   cmake -DDESTINATION=<directory> -P packaging/cmake/write_modules.cmake
cmake_policy(VERSION 3.20...4.4)

include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/package/inline.cmake")

function(_gpustack_write_modules destination)
  file(GLOB modules "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../cmake/modules/Find*.cmake")
  foreach(module IN LISTS modules)
    _gpustack_code_alone(code "${module}" _gpustack_copy_)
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
