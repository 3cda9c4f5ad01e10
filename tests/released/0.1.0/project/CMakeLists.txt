# Uses every command, target, variable and option of 0.1.0 that needs no real nvcc.
cmake_minimum_required(VERSION 3.20)
project(released CXX)

set(GPUSTACK_REQUIRE_CUDA 12)
set(GPUSTACK_REQUIRE_CUDNN 8.9...<10)
set(GPUSTACK_REQUIRE_NCCL 2)
set(GPUSTACK_REQUIRE_TENSORRT 10)
set(GPUSTACK_REQUIRE_CAPABILITY 8.0)
set(GPUSTACK_DEFAULT_ARCHITECTURES Ampere)
find_package(GpuStack 0.1 REQUIRED COMPONENTS CUDNN NCCL TensorRT)

list(APPEND CMAKE_MODULE_PATH "${GpuStack_MODULE_DIR}")
find_package(CUDNN REQUIRED)
find_package(NCCL REQUIRED)
find_package(TensorRT REQUIRED COMPONENTS OnnxParser Plugin)

set(
  results
  FOUND
  CUDA_VERSION
  CUDA_ROOT
  CUDA_ARCHITECTURES
  REPORT
)
list(TRANSFORM results PREPEND GpuStack_)
foreach(name IN ITEMS CUDNN NCCL TensorRT)
  list(APPEND results GpuStack_${name}_FOUND GpuStack_${name}_VERSION)
  foreach(
    result
    IN
    ITEMS FOUND VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH
  )
    list(APPEND results ${name}_${result})
  endforeach()
  foreach(result IN ITEMS INCLUDE_DIR INCLUDE_DIRS LIBRARY LIBRARIES)
    list(APPEND results ${name}_${result})
  endforeach()
endforeach()
foreach(result IN LISTS results ITEMS TensorRT_OnnxParser_FOUND TensorRT_Plugin_FOUND)
  if("${${result}}" MATCHES "^(FALSE)?$")
    message(SEND_ERROR "${result} is not set")
  endif()
endforeach()

add_executable(app main.cpp)
target_link_libraries(app PRIVATE GpuStack::config GpuStack::cuda GpuStack::tensorrt)
target_link_libraries(app PRIVATE GpuStack::cudnn GpuStack::cudnn_headers)
target_link_libraries(app PRIVATE GpuStack::nccl GpuStack::nccl_headers)
target_link_libraries(app PRIVATE CUDNN::cudnn CuDNN::CuDNN CUDNN::cudnn_all CUDNN::cudnn_graph)
target_link_libraries(app PRIVATE NCCL::nccl NCCL::NCCL nccl::nccl)
target_link_libraries(app PRIVATE TensorRT::TensorRT TensorRT::OnnxParser TensorRT::Plugin)
gpustack_install_runtime(DESTINATION lib COMPONENT runtime LIBRARIES CUDNN NCCL TensorRT CUDA)
