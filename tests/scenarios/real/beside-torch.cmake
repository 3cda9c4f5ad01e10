# Projects that call find_package(Torch) themselves, in each order.
need_real_stack()
need_toolchains(torch-2.16 cmake-3.31 conda-all cuobjdump)
set(TEST_CMAKE "${TOOLCHAINS}/cmake-3.31/bin/cmake")
file(GLOB torch "${TOOLCHAINS}/torch-2.16/lib/python*/site-packages/torch")
file(WRITE "${SOURCE}/kernel.cu" "__global__ void kernel() {}\n")
file(
  WRITE "${SOURCE}/main.cpp"
  "#include <c10/cuda/CUDAFunctions.h>\n#include <gpustack/config.h>\n#include <nccl.h>\n#include <cstdio>\n"
  "int main() { int v; ncclGetVersion(&v); c10::cuda::device_count();\n"
  "  std::printf(\"%s %d\", GPUSTACK_CUDA_ARCHITECTURES, v == NCCL_VERSION_CODE); }\n"
)
write_project(CXX [[
if(ORDER STREQUAL "first")
  find_package(Torch REQUIRED)
endif()
find_package(GpuStack REQUIRED COMPONENTS CUDNN NCCL)
if(ORDER STREQUAL "between")
  find_package(Torch REQUIRED)
endif()
gpustack_enable_cuda()
if(ORDER STREQUAL "last")
  find_package(Torch REQUIRED)
endif()
add_executable(app main.cpp kernel.cu)
target_link_libraries(app torch GpuStack::nccl)
]]
)
set(ENV{PATH} "${REAL_CUDA}/bin:$ENV{PATH}")
set(COMMON_OPTIONS -GNinja -Wno-dev -DGPUSTACK_DETECT=OFF "-DTorch_DIR=${torch}/share/cmake/Torch")

function(expect_built_for sm)
  expect_problems()
  expect_variable(GpuStack_NCCL_VERSION ${nccl})
  verify()
  run("${BUILD}/app")
  expect_in("${OUTPUT}" "${sm}-real 1")
  expect_machine_code("${BUILD}/app" sm_${sm})
endfunction()
file(GLOB nccl "${torch}/../nvidia_nccl*.dist-info")
string(REGEX REPLACE ".*-([0-9.]+)\\.dist-info" "\\1" nccl "${nccl}")

foreach(order IN ITEMS first between last)
  set(ENV{TORCH_CUDA_ARCH_LIST} 8.6)
  configure(WARNS FRESH -DORDER=${order})
  expect_built_for(86)
  # With no list and no GPU, PyTorch adds sm_50.
  unset(ENV{TORCH_CUDA_ARCH_LIST})
  configure(WARNS -DGPUSTACK_ARCHITECTURES=8.0)
  expect_built_for(80)
endforeach()

# A toolkit of another CUDA is passed over, and refused if it is named.
set(ENV{CONDA_PREFIX} "${TOOLCHAINS}/conda-all")
foreach(fresh IN ITEMS FRESH "")
  configure(WARNS ${fresh} -DORDER=last)
  expect_variable(GpuStack_CUDA_VERSION ${REAL_CUDA_VERSION})
endforeach()
configure(FAILS FRESH -DORDER=last "-DCUDAToolkit_ROOT=$ENV{CONDA_PREFIX}" -DGPUSTACK_TARGET_DRIVER=550)
expect_only(error cuda-version-mismatch "PyTorch 2.16.0 was built for CUDA 13")
unset(ENV{CONDA_PREFIX})

# With no component for it, PyTorch's NCCL still serves the linker and other finders. And PyTorch's
# config file is found where the component is.
file(
  WRITE "${SOURCE}/own.cpp"
  "#include <nccl.h>\nint main() { int v; ncclGetVersion(&v); return v != NCCL_VERSION_CODE; }\n"
)
file(WRITE "${SOURCE}/bare.cpp" "int main() {}\n")
write_project(CXX [[
find_package(GpuStack REQUIRED COMPONENTS Torch)
gpustack_enable_cuda()
find_package(Torch REQUIRED)
add_executable(bare bare.cpp)
target_link_libraries(bare ${TORCH_LIBRARIES})
find_library(THEIR_NCCL nccl REQUIRED)
add_executable(own own.cpp)
target_link_libraries(own "${THEIR_NCCL}" GpuStack::torch)
add_library(plugin MODULE own.cpp)
target_link_libraries(plugin "${THEIR_NCCL}" GpuStack::torch)
]]
)
set(
  COMMON_OPTIONS
  -GNinja
  -Wno-dev
  -DGPUSTACK_TARGET_GPUS=A100
  "-DTorch_ROOT=${TOOLCHAINS}/torch-2.16"
)
configure(WARNS FRESH)
verify()
run("${BUILD}/bare")
run("${BUILD}/own")
