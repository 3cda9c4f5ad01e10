# Its shared C++ runtime is of a later GCC, as is that of Ubuntu's g++-8.
need_toolchains(gcc-8)
use_toolkit(13.0)
write_project(NONE [[
add_subdirectory("${GPUSTACK_SOURCE}" gpustack-source)
find_package(GpuStack REQUIRED)
]]
)
file(GLOB compiler "${TOOLCHAINS}/gcc-8/bin/*-conda-linux-gnu-g++")
expect_exists("${compiler}")
configure("-DGPUSTACK_SOURCE=${SOURCE_DIR}" "-DGPUSTACK_PROBE_COMPILER=${compiler}")
expect_variable(GpuStack_CUDA_VERSION 13.0.1)
