use_toolkit(13.0)
stand_in_nccl("${WORK}/a" 2.27.3)
stand_in_nccl("${WORK}/b" 2.28.9)
write_project(NONE [[
add_subdirectory(first)
set(GPUSTACK_ARCHITECTURES 90)
find_package(GpuStack REQUIRED NCCL)
set(SEEN_SECOND "${GpuStack_NCCL_VERSION} ${GpuStack_CUDA_ARCHITECTURES}")
set(GPUSTACK_REQUIRE_NCCL 2.28)
find_package(GpuStack COMPONENTS NCCL)
]]
)
file(
  WRITE "${SOURCE}/first/CMakeLists.txt"
  "set(GPUSTACK_ARCHITECTURES 80)\nfind_package(GpuStack REQUIRED NCCL)"
)
configure(WARNS "-DCMAKE_PREFIX_PATH=${WORK}/a;${WORK}/b")
expect_variable(SEEN_SECOND "2.27.3 80")
expect_only(error version-unsatisfied "that an earlier call chose")
string(REGEX MATCHALL "CUDA toolkit" summaries "${OUTPUT}")
expect_equal("${summaries}" "CUDA toolkit")
