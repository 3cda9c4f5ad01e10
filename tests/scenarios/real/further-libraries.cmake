need_toolchains(wheels-13.0 further-libraries)
set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/further-libraries")
set(ENV{CUDAToolkit_ROOT} "${TOOLCHAINS}/wheels-13.0")
write_project(CXX [[
find_package(GpuStack REQUIRED CUTENSOR CUSPARSELT CUDSS)
add_executable(app main.cpp)
target_link_libraries(app GpuStack::cutensor_mg GpuStack::cusparselt GpuStack::cudss)
]]
)
file(
  WRITE "${SOURCE}/main.cpp"
  [[
#include <cudss.h>
#include <cusparseLt.h>
#include <cutensor.h>
#include <gpustack/config.h>
#include <cstdio>
int main() {
  int sparse = -1, solver = -1;
  cusparseLtGetProperty(MINOR_VERSION, &sparse);
  cudssGetProperty(MAJOR_VERSION, &solver);
  std::printf("%zu %d %d, %d %d %d", cutensorGetVersion(), sparse, solver, GPUSTACK_CUTENSOR_VERSION_MINOR,
              GPUSTACK_CUSPARSELT_VERSION_MINOR, GPUSTACK_CUDSS_VERSION_MAJOR);
}
]]
)
configure(-DGPUSTACK_TARGET_GPUS=A100,H100)
expect_problems()
build()
run("${BUILD}/app")
expect_equal("${OUTPUT}" "20900 10 1, 9 10 1")
run("${DOCTOR}" "${BUILD}/app" --gpu A100 --driver 580)
expect_in("${OUTPUT}" "No problem found" "cuTENSOR 2.9.0" "cuSPARSELt 0.10.0" "cuDSS 1.0.0")
configure(FAILS -DGPUSTACK_TARGET_GPUS=T4)
expect_only(error gpu-unsupported "cuSPARSELt 0.10.0")
