# What unmodified projects hard-code.
need_real_stack()
need_toolchains(cuobjdump)
use_toolchain_file()
file(
  WRITE "${SOURCE}/kernel.cu"
  "__global__ void kernel() {}\nint start() { kernel<<<1, 1>>>(); return 0; }\n"
)
file(
  WRITE "${SOURCE}/main.cpp"
  "#include <cudnn.h>\nint start();\nint main(int n, char**) { return n > 1 ? start() : cudnnGetVersion() != CUDNN_VERSION; }\n"
)
function(write_unmodified before languages body)
  file(
    WRITE "${SOURCE}/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.20)\n${before}\nproject(old ${languages})\n${body}\n"
  )
endfunction()
macro(expect_app)
  expect_problems()
  build()
  expect_machine_code("${BUILD}/app" ${ARGN})
  run("${BUILD}/app")
endmacro()
set(app "add_executable(app main.cpp kernel.cu)\ntarget_link_libraries(app cudnn)")

write_unmodified([[
set(CMAKE_CUDA_COMPILER /usr/local/cuda-9.0/bin/nvcc)
set(CMAKE_CUDA_HOST_COMPILER /usr/bin/g++-5)
set(CMAKE_CUDA_ARCHITECTURES 21 35 CACHE STRING "")
]] "CXX CUDA" "include_directories(/usr/local/cuda-9.0/include)\n${app}"
)
configure(-DGPUSTACK_TARGET_GPUS=A100)
expect_in("${OUTPUT}" "CMAKE_CUDA_COMPILER to /usr/local/cuda-9.0" "to /usr/bin/g++-5" "to 21;35")
expect_app(sm_80)
configure(-DGPUSTACK_TARGET_GPUS=H100)
expect_app(sm_90)
configure(-DCMAKE_CUDA_ARCHITECTURES=8.6 -DGPUSTACK_TARGET_GPUS=)
expect_app(sm_86)

# A project may test for a number.
write_unmodified("" "CXX CUDA" "if(NOT 80 IN_LIST CMAKE_CUDA_ARCHITECTURES)\nmessage(FATAL_ERROR)\nendif()\n${app}")
foreach(fresh IN ITEMS FRESH "")
  configure(${fresh} -DGPUSTACK_TARGET_GPUS=A100)
  expect_not_in("${OUTPUT}" setting-replaced)
endforeach()
expect_app(sm_80)

# Flags, in a subdirectory, with a device link.
file(
  WRITE "${SOURCE}/below/CMakeLists.txt"
  [[
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -gencode arch=compute_${SM},code=sm_${SM}" CACHE STRING "" FORCE)
include(CheckLanguage)
check_language(CUDA)
enable_language(CUDA)
add_executable(app ../main.cpp ../kernel.cu)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON RUNTIME_OUTPUT_DIRECTORY ..)
target_link_libraries(app cudnn)
]]
)
write_unmodified("" CXX "add_subdirectory(below)")
configure(FRESH -GNinja -DSM=21 -DGPUSTACK_TARGET_GPUS=A100)
expect_app(sm_80)
# With no GPU known, a list that can be built stays.
configure(FRESH -DSM=86)
expect_not_in("${OUTPUT}" setting-replaced)
expect_app(sm_86)

write_unmodified("" "C CXX" [[
set(CUDA_TOOLKIT_ROOT_DIR /usr/local/cuda-9.0)
find_package(CUDA REQUIRED)
list(APPEND CUDA_NVCC_FLAGS -arch=sm_21)
cuda_add_executable(app main.cpp kernel.cu)
target_link_libraries(app cudnn)
]]
)
configure(FRESH -DGPUSTACK_TARGET_GPUS=A100)
expect_app(sm_80)

# CUDA 13's Thrust needs C++17, and a file without it keeps its standard.
file(WRITE "${SOURCE}/pair.cu" "#include <thrust/version.h>\n#include <cuda/std/type_traits>\n")
file(WRITE "${SOURCE}/old.cu" "void old() throw(int) {}\n")
write_unmodified("" "CXX CUDA" "set(CMAKE_CUDA_STANDARD 14)\n${app}\ntarget_sources(app PRIVATE pair.cu old.cu)")
configure(FRESH -DGPUSTACK_TARGET_GPUS=A100)
expect_app(sm_80)

# A project that calls GpuStack itself has its own say, even after CUDA was enabled.
write_unmodified("" "CXX CUDA" [[
set(GPUSTACK_DEFAULT_ARCHITECTURES 89-real)
find_package(GpuStack REQUIRED CUDNN)
gpustack_enable_cuda()
add_executable(app main.cpp kernel.cu)
target_link_libraries(app GpuStack::cudnn)
]]
)
configure(FRESH)
expect_app(sm_89)
configure()
expect_app(sm_89)
file(READ "${BUILD}/gpustack/include/gpustack/config.h" header)
expect_in("${header}" "GPUSTACK_HAVE_NCCL 0")
