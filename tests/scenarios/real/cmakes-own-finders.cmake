# FindCUDA and FindCUDAToolkit in a C++ project, where nothing else leads to the toolkit.
need_real_stack()
file(WRITE "${SOURCE}/a.cu" "__global__ void a() {}\nint main() {}\n")
file(WRITE "${SOURCE}/b.cu" "__global__ void b() {}\n")
file(
  WRITE "${SOURCE}/blas.cpp"
  "#include <cublas_v2.h>\n#include <thrust/version.h>\nint main() { int v; return cublasGetProperty(MAJOR_VERSION, &v); }\n"
)
write_project(CXX [[
find_package(GpuStack REQUIRED)
gpustack_share_choices()
string(APPEND CMAKE_CXX_FLAGS " -flto")
cmake_policy(VERSION 3.12) # With that, a second call is not like the first.
foreach(finder IN ITEMS CUDA CUDA CUDAToolkit CUDAToolkit)
  find_package(${finder} REQUIRED)
endforeach()
cuda_add_executable(old a.cu b.cu)
add_executable(blas blas.cpp)
target_link_libraries(blas CUDA::cublas)
]]
)
configure(-GNinja -DGPUSTACK_TARGET_GPUS=A100 -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=ON)
expect_problems()
expect_variable(CUDAToolkit_VERSION ${REAL_CUDA_VERSION})
build()
run("${BUILD}/blas")
run("${DOCTOR}" --gpu A100 --driver 999 "${BUILD}/old")
expect_in("${OUTPUT}" sm_80)
expect_not_in("${OUTPUT}" sm_75)
