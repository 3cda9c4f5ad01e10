cmake_minimum_required(VERSION 3.20...4.4)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" _gpustack_is_top_level)
# As a subproject, GpuStack is only a package: no project(), targets, tests or install rules.
if(_gpustack_is_top_level OR GPUSTACK_INSTALL OR GPUSTACK_BUILD_TESTS)
  project(GpuStack LANGUAGES CXX)
  option(
    GPUSTACK_INSTALL
    "Build GpuStack's programs and install the package"
    ${_gpustack_is_top_level}
  )
  option(GPUSTACK_BUILD_TESTS "Build GpuStack's own tests" OFF)
  option(GPUSTACK_WARNINGS_AS_ERRORS "Fail GpuStack's own build on a compiler warning" OFF)
endif()

include(packaging/cmake/package_files.cmake)
_gpustack_read_version(_gpustack_version)
if(NOT _gpustack_is_top_level)
  _gpustack_offer_to_parent("${_gpustack_version}")
endif()

if(_gpustack_is_top_level OR GPUSTACK_INSTALL OR GPUSTACK_BUILD_TESTS)
  add_subdirectory(src)
endif()
if(GPUSTACK_INSTALL)
  include(packaging/cmake/install.cmake)
endif()
if(GPUSTACK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
