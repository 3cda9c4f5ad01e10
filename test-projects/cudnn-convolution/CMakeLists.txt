cmake_minimum_required(VERSION 3.20)
project(cudnn_convolution CXX)

# cuDNN brings its own kernels, so this project needs no CUDA compiler.
set(GPUSTACK_REQUIRE_CUDNN 7)
find_package(GpuStack REQUIRED COMPONENTS CUDNN)

add_library(convolution STATIC reference.cpp descriptors.cpp)
target_compile_features(convolution PUBLIC cxx_std_14)
target_link_libraries(convolution PUBLIC GpuStack::cudnn)

enable_testing()
foreach(kind IN ITEMS host device)
  add_executable(${kind}_test ${kind}_test.cpp)
  target_link_libraries(${kind}_test PRIVATE convolution)
  add_test(NAME cudnn-convolution.${kind} COMMAND ${kind}_test)
  set_tests_properties(cudnn-convolution.${kind} PROPERTIES LABELS ${kind} SKIP_RETURN_CODE 77)
endforeach()
