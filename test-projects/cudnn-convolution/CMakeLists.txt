cmake_minimum_required(VERSION 3.20)
project(cudnn_convolution CXX)

# cuDNN brings its own kernels, so this project needs no CUDA compiler.
set(GPUSTACK_REQUIRE_CUDNN 7)
find_package(GpuStack REQUIRED COMPONENTS CUDNN)

add_library(
  convolution
  STATIC
  check.cpp
  device.cpp
  half.cpp
  legacy_descriptors.cpp
  reference.cpp
)
if(GpuStack_CUDNN_VERSION VERSION_GREATER_EQUAL 8)
  target_sources(convolution PRIVATE graph_descriptors.cpp graph_execution.cpp)
endif()
target_compile_features(convolution PUBLIC cxx_std_14)
target_link_libraries(convolution PUBLIC GpuStack::cudnn)

foreach(program IN ITEMS host_test device_test graph_test)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE convolution)
endforeach()

enable_testing()
add_test(NAME cudnn-convolution.host COMMAND host_test)
set_tests_properties(cudnn-convolution.host PROPERTIES LABELS host TIMEOUT 60)

# Each has a process of its own, so that it must load the parts of cuDNN that it needs.
add_test(NAME cudnn-convolution.device COMMAND device_test)
add_test(NAME cudnn-convolution.graph-fp32 COMMAND graph_test fp32)
add_test(NAME cudnn-convolution.graph-fp16 COMMAND graph_test fp16)
set_tests_properties(
  cudnn-convolution.device
  cudnn-convolution.graph-fp32
  cudnn-convolution.graph-fp16
  PROPERTIES LABELS device SKIP_RETURN_CODE 77 TIMEOUT 90
)
