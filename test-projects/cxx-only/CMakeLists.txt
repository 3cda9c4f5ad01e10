cmake_minimum_required(VERSION 3.20)
project(cxx_only CXX)

# No CUDA compiler is needed. Each library is used if it is there and sound.
find_package(GpuStack REQUIRED OPTIONAL_COMPONENTS CUDNN NCCL TensorRT)

add_executable(versions main.cpp)
target_link_libraries(
  versions
  PRIVATE
    GpuStack::cuda
    $<TARGET_NAME_IF_EXISTS:GpuStack::cudnn>
    $<TARGET_NAME_IF_EXISTS:GpuStack::nccl>
    $<TARGET_NAME_IF_EXISTS:GpuStack::tensorrt>
)

enable_testing()
add_test(NAME cxx-only.host COMMAND versions)
set_tests_properties(cxx-only.host PROPERTIES LABELS host TIMEOUT 60)
