use_toolkit(13.0)
stand_in_cudnn("${WORK}/cuda" 9.0.0)
stand_in_nccl("${WORK}/cuda" 2.20.0)
write_project(C [[
set(CMAKE_C_FLAGS "-std=c89 -pedantic -Wall -Wundef -Werror -DCUDA=1")
find_package(GpuStack REQUIRED CUDNN)
add_subdirectory(later)
add_executable(app main.c)
target_link_libraries(app GpuStack::config)
]]
)
file(WRITE "${SOURCE}/later/CMakeLists.txt" "find_package(GpuStack REQUIRED NCCL)")
file(
  WRITE "${SOURCE}/main.c"
  [[
#include <gpustack/config.h>
#include <stdio.h>
#if !GPUSTACK_CUDNN_AT_LEAST(9, 0, 0) || GPUSTACK_CUDNN_AT_LEAST(9, 0, 1) || !GPUSTACK_CUDA_AT_LEAST(12, 9, 9)
#error wrong comparison
#endif
#if !GPUSTACK_HAVE_NCCL || GPUSTACK_HAVE_TENSORRT || GPUSTACK_TENSORRT_AT_LEAST(0, 0, 0)
#error wrong presence
#endif
int main(void) {
  printf("%d %s %d", GPUSTACK_NCCL_VERSION_MINOR, GPUSTACK_CUDA_ARCHITECTURES, GPUSTACK_MIN_COMPUTE_CAPABILITY);
  return 0;
}
]]
)
configure(-DGPUSTACK_ARCHITECTURES=9.0,80)
build()
run("${BUILD}/app")
expect_equal("${OUTPUT}" "20 80;90-real 80")
configure()
build()
expect_not_in("${OUTPUT}" "Building")
