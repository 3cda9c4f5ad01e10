# Real builds fail, `run` explains their output, and what it says to do then works.
need_real_stack()
file(WRITE "${SOURCE}/copy.cu" "__global__ void copy() { asm(\"cp.async.commit_group;\"); }\n")
file(WRITE "${SOURCE}/driver.cpp" "#include <cuda.h>\nint main() { return cuInit(0); }\n")
file(WRITE "${SOURCE}/typo.cu" "int main() { return lenght; }\n")
file(
  WRITE "${SOURCE}/first.cu"
  "__device__ int f();\n__global__ void g() { f(); }\nint main() {}\n"
)
file(WRITE "${SOURCE}/second.cu" "__device__ int f() { return 0; }\n")
write_project(
  CXX
  [[find_package(GpuStack REQUIRED)
gpustack_enable_cuda()
add_library(copy OBJECT copy.cu)
add_library(typo OBJECT typo.cu)
add_executable(apart first.cu second.cu)
add_executable(driver driver.cpp)
target_link_libraries(driver GpuStack::cuda)]]
)
configure(-GNinja -DCMAKE_CUDA_ARCHITECTURES=75)
function(expect_explained target id)
  run(EXIT 1 "${DOCTOR}" run --report report.json -- "${TEST_CMAKE}" --build "${BUILD}" --target ${target})
  file(READ "${WORK}/report.json" REPORT)
  expect_only(error ${id} ${ARGN})
endfunction()
expect_explained(copy architecture-unsupported "holds 75" "list only sm_80")
expect_explained(typo version-unsatisfied "lenght is in no header of CUDA" "correct that line")
expect_explained(apart build-setting-unsupported CUDA_SEPARABLE_COMPILATION)
expect_explained(driver library-not-linkable cuInit CUDA::cuda_driver)
write_project(
  CXX
  [[find_package(GpuStack REQUIRED)
gpustack_enable_cuda()
add_library(copy OBJECT copy.cu)
add_executable(apart first.cu second.cu)
set_property(TARGET apart PROPERTY CUDA_SEPARABLE_COMPILATION ON)]]
)
configure(-DCMAKE_CUDA_ARCHITECTURES=80)
run("${DOCTOR}" run -- "${TEST_CMAKE}" --build "${BUILD}")
expect_equal("${ERRORS}" "")
