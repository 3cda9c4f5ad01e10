# Users' copies of 0.1.0's modules define its private commands again, between our calls.
use_release(0.1.0)
use_released_stand_ins()
need_release_from_history()
set(MODULES "${WORK}/release/cmake/modules")
write_project(NONE [[
find_package(CUDNN REQUIRED)
find_package(GpuStack REQUIRED NCCL)
find_package(TensorRT REQUIRED)
find_package(GpuStack REQUIRED CUDNN TensorRT)
gpustack_install_runtime(DESTINATION lib)
find_package(NCCL REQUIRED)
]]
)
configure()
expect_problems()
expect_variable(NCCL_VERSION 2.28.9)
expect_variable(GpuStack_TensorRT_VERSION 10.13.2)

file(STRINGS "${MODULES}/GpuStackLibrarySearch.cmake" old_names REGEX "^(function|macro)\\(_")
list(TRANSFORM old_names REPLACE "^[a-z]+\\(([a-z_]+).*" "\\1")
expect_in("${old_names}" _gpustack_glob)
list(JOIN old_names "|" old_names)
run(EXIT 1 grep -rEw "${old_names}" "${SOURCE_DIR}/cmake")
