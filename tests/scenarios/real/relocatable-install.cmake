need_toolchains(wheels-13.0)
file(GLOB wheels "${TOOLCHAINS}/wheels-13.0/lib/python*/site-packages/nvidia/cu13")
set(COMMON_OPTIONS -DGPUSTACK_DETECT=OFF "-DCMAKE_PREFIX_PATH=${TOOLCHAINS}/wheels-13.0")
file(WRITE "${SOURCE}/k.cu" "__global__ void k() {}\n")
file(
  WRITE "${SOURCE}/main.cpp"
  [[
#include <cublas_v2.h>
#include <cudnn.h>
#include <curand.h>
#include <nvrtc.h>
int main() {
  int blas = 0, random = 0;
  cudnnTensorDescriptor_t tensor;
  nvrtcProgram program;
  return cublasGetProperty(MAJOR_VERSION, &blas) || curandGetVersion(&random) || cudnnCreateTensorDescriptor(&tensor) ||
         nvrtcCreateProgram(&program, "__global__ void k() {}", "k.cu", 0, nullptr, nullptr) || nvrtcCompileProgram(program, 0, nullptr);
}
]]
)
file(
  WRITE "${SOURCE}/lib-config.cmake"
  [[include("${CMAKE_CURRENT_LIST_DIR}/GpuStackDependency.cmake")]]
)
write_project(CXX [[
find_package(GpuStack REQUIRED CUDNN)
gpustack_enable_cuda()
find_package(CUDAToolkit REQUIRED)
add_executable(app main.cpp k.cu)
install(TARGETS app)
gpustack_install_runtime(DESTINATION lib TARGETS app)
target_link_libraries(app PRIVATE GpuStack::cudnn CUDA::cublas CUDA::curand CUDA::nvrtc)
gpustack_install_dependency(DESTINATION lib/cmake/lib)
install(FILES lib-config.cmake DESTINATION lib/cmake/lib)
]]
)
configure(-DGPUSTACK_ARCHITECTURES=90-real)
build()
run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/installed")
file(RENAME "${WORK}/installed" "${WORK}/moved")
run("${CMAKE_COMMAND}" -E compare_files moved/lib/libnvrtc.so.13 "${wheels}/lib/libnvrtc.so.13")
run("${CMAKE_COMMAND}" -E env LD_DEBUG=libs "${SOURCE_DIR}/ci/cells/without-cuda" moved/bin/app)
string(REGEX MATCHALL "calling init: [^\n]*/lib(cu|nv)[^\n]*" loaded "${OUTPUT}")
expect_in("${loaded}" libcudnn_graph libcublasLt libnvrtc-builtins)
list(FILTER loaded EXCLUDE REGEX "/moved/")
expect_equal("${loaded}" "")
run("${DOCTOR}" --isolated --strict --gpu H100 --driver 580 moved)
expect_in("${OUTPUT}" "No problem found." "Runs on compute capability 9.0" "Oldest driver 580")
file(REMOVE "${WORK}/moved/lib/libcurand.so.10")
run(EXIT 1 "${DOCTOR}" --isolated moved)
expect_in("${OUTPUT}" "needs libcurand.so.10")

write_project(CXX [[find_package(lib REQUIRED)
get_property(SEEN_BLAS TARGET CUDA::cublas PROPERTY TYPE SET)]]
)
configure(FRESH WARNS "-Dlib_ROOT=${WORK}/moved" -DGPUSTACK_TARGET_GPUS=A100)
expect_only(warning gpu-not-covered "lib has no code that runs on A100")
expect_variable(SEEN_BLAS 1)
file(REMOVE_RECURSE "${WORK}/moved")
