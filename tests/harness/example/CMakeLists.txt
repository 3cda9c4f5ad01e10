cmake_minimum_required(VERSION 3.20)
project(app CXX)

if(GPUSTACK_SOURCE)
  add_subdirectory("${GPUSTACK_SOURCE}" gpustack-source)
endif()

find_package(GpuStack REQUIRED COMPONENTS CUDNN NCCL)
gpustack_enable_cuda()

add_executable(app main.cu)
target_link_libraries(app PRIVATE GpuStack::cudnn GpuStack::nccl)
