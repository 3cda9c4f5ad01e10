cmake_minimum_required(VERSION 3.20)
project(test_package CXX)

find_package(GpuStack)
if(NOT COMMAND gpustack_enable_cuda)
  message(FATAL_ERROR "GpuStack's own config file was not used")
endif()

enable_testing()
if(GpuStack_FOUND)
  add_executable(example example.cpp)
  target_link_libraries(example PRIVATE GpuStack::cuda)
  add_test(NAME example COMMAND example)
else()
  # The package can be made on a machine with no CUDA, where the probe has to say so.
  file(READ "${GpuStack_REPORT}" report)

  string(FIND "${report}" "\"toolkit-not-found\"" position)
  if(position LESS 0)
    message(FATAL_ERROR "GpuStack failed for another reason than a missing toolkit")
  endif()
endif()
