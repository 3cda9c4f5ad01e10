use_toolkit(13.0)
stand_in_nccl("${WORK}/cuda" 2.28.9 CUDA 13.0)
stand_in_torch_for_builds(13.0 "set(TORCH_CXX_FLAGS -D_GLIBCXX_USE_CXX11_ABI=0)")
file(
  WRITE "${SOURCE}/main.cpp"
  "#include <gpustack/config.h>\nextern \"C\" {\n#include <torch/library.h>\n}\n"
  "static_assert(_GLIBCXX_USE_CXX11_ABI == 0 && __cplusplus >= 201703);\n"
  "static_assert(GPUSTACK_TORCH_AT_LEAST(2, 6, 0) && !GPUSTACK_TORCH_AT_LEAST(2, 7, 0));\n"
  "int main() { return stand_in_torch(); }\n"
)
write_project(CXX [[
set(CMAKE_CXX_STANDARD 14)
find_package(GpuStack REQUIRED COMPONENTS torch NCCL)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE GpuStack::torch GpuStack::nccl)
]]
)
foreach(
  way
  IN
  ITEMS
    Torch_ROOT=${SITE}/torch
    Torch_DIR=${SITE}/torch/share/cmake/Torch
    CMAKE_PREFIX_PATH=${SITE}/torch/share/cmake
)
  configure(FRESH "-D${way}")
  expect_problems()
  expect_variable(GpuStack_Torch_VERSION 2.6.0)
  expect_variable(GpuStack_NCCL_VERSION 2.32.3)
endforeach()
build()
run(EXIT 26 "${BUILD}/app")

# It counts although the project does not name the component.
package_project(NCCL)
configure(FRESH)
expect_variable(GpuStack_NCCL_VERSION 2.28.9)
set(torch "-DTorch_DIR=${SITE}/torch/share/cmake/Torch")
configure(FRESH "${torch}" -DGPUSTACK_TARGET_GPUS=A100)
expect_variable(GpuStack_NCCL_VERSION 2.32.3)
expect_variable(GpuStack_CUDA_ARCHITECTURES 80-real)

# Its list counts only where it is in the build, and after CUDAARCHS.
set(ENV{TORCH_CUDA_ARCH_LIST} "8.6 9.0+PTX")
configure(FRESH "${torch}")
expect_variable(GpuStack_CUDA_ARCHITECTURES "86-real;90")
unset(ENV{TORCH_CUDA_ARCH_LIST})
configure()
expect_variable(GpuStack_CUDA_ARCHITECTURES "86-real;90")
set(ENV{CUDAARCHS} 80)
configure(FRESH "${torch}" -DTORCH_CUDA_ARCH_LIST=8.6)
expect_variable(GpuStack_CUDA_ARCHITECTURES 80)
unset(ENV{CUDAARCHS})
configure(FRESH -DTORCH_CUDA_ARCH_LIST=8.6 -DGPUSTACK_TARGET_GPUS=H100)
expect_variable(GpuStack_CUDA_ARCHITECTURES 90-real)

# A target GPU for which torch itself has no code.
package_project(Torch)
configure(FAILS FRESH "${torch}" -DGPUSTACK_TARGET_GPUS=12.0)
expect_only(error gpu-unsupported PyTorch)

# Its CUDA binds the toolkit.
stand_in_toolkit("${WORK}/cuda-12" 12.9)
configure(FAILS FRESH "${torch}" "-DCUDAToolkit_ROOT=${WORK}/cuda-12" -DGPUSTACK_TARGET_DRIVER=550)
expect_only(error cuda-version-mismatch "PyTorch 2.6.0 was built for CUDA 13")
unset(ENV{CUDAToolkit_ROOT})
set(ENV{PATH} "${WORK}/cuda-12/bin:${WORK}/cuda/bin:$ENV{PATH}")
configure(FRESH "${torch}")
expect_variable(GpuStack_CUDA_ROOT "${WORK}/cuda")
package_project()
configure(FRESH)
expect_variable(GpuStack_CUDA_ROOT "${WORK}/cuda-12")
