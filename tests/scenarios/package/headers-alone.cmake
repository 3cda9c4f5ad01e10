use_toolkit(13.0)
stand_in_nccl_header("${WORK}/nccl/include" 2.28.9)
file(
  WRITE "${SOURCE}/main.c"
  "#include <nccl.h>\n#include <gpustack/config.h>\nint main(void) { return NCCL_MINOR + GPUSTACK_HAVE_NCCL; }\n"
)
write_project(C [[
find_package(GpuStack REQUIRED COMPONENTS NCCL_HEADERS OPTIONAL_COMPONENTS CUDNN_HEADERS)
add_executable(app main.c)
target_link_libraries(app GpuStack::nccl_headers)
]]
)
configure("-DNCCL_ROOT=${WORK}/nccl")
expect_problems()
expect_variable(GpuStack_NCCL_HEADERS_VERSION 2.28.9)
expect_variable(GpuStack_CUDNN_HEADERS_FOUND FALSE)
build()
run(EXIT 28 "${BUILD}/app")
configure(FAILS -DGPUSTACK_REQUIRE_NCCL=2.29)
expect_only(error version-unsatisfied)
