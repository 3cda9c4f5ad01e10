cmake_minimum_required(VERSION 3.20)
project(copied_module CXX)

# A real project commits its copy of the one file, and then needs no GpuStack at all.
find_file(
  INSTALLED_MODULE
  FindCUDNN.cmake
  HINTS ${GpuStack_DIR} ${GpuStack_ROOT}
  PATH_SUFFIXES modules share/gpustack/cmake/modules
  REQUIRED
  NO_CMAKE_FIND_ROOT_PATH
)
file(COPY "${INSTALLED_MODULE}" DESTINATION "${PROJECT_BINARY_DIR}/cmake")
set(CMAKE_MODULE_PATH "${PROJECT_BINARY_DIR}/cmake")

find_package(CUDNN 7 REQUIRED)

add_executable(version main.cpp)
target_compile_definitions(
  version
  PRIVATE FOUND_MAJOR=${CUDNN_VERSION_MAJOR} FOUND_MINOR=${CUDNN_VERSION_MINOR}
)
target_link_libraries(version PRIVATE CUDNN::cudnn)

enable_testing()
add_test(NAME copied-module.host COMMAND version)
set_tests_properties(copied-module.host PROPERTIES LABELS host TIMEOUT 60)
