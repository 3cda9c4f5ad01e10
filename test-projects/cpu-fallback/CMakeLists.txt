cmake_minimum_required(VERSION 3.20)
project(cpu-fallback CXX)

find_package(GpuStack)
gpustack_enable_cuda(OPTIONAL)

add_executable(sum main.cpp)
target_compile_features(sum PRIVATE cxx_std_17)
target_link_libraries(sum PRIVATE GpuStack::check)
if(GpuStack_CUDA_ENABLED)
  target_sources(sum PRIVATE sum.cu)
endif()
install(TARGETS sum)

# Left out if there is no CUDA, the toolkit is too old, or the build is for other GPUs.
# The program asks for the GPU's capability before it launches this kernel.
gpustack_target_sources(sum ARCHITECTURES 9.0a SOURCES hopper_sum.cu DEFINE HAVE_HOPPER_SUM)

enable_testing()
add_test(NAME cpu-fallback.host COMMAND sum)
set_tests_properties(cpu-fallback.host PROPERTIES LABELS host TIMEOUT 60)
if(GpuStack_CUDA_ENABLED)
  gpustack_add_test(NAME cpu-fallback.device COMMAND sum PERCENT 25)
  set_tests_properties(
    cpu-fallback.device
    PROPERTIES LABELS device TIMEOUT 60 PASS_REGULAR_EXPRESSION "8256, on the GPU"
  )
endif()
