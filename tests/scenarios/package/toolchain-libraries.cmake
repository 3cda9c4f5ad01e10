# An unmodified project with a finder of its own, and a library that only a venv has.
use_toolkit(13.0)
use_toolchain_file()
# The harness hides the system's directories, and FindCUDAToolkit warns without this one.
list(APPEND COMMON_OPTIONS -DCUDAToolkit_rt_LIBRARY=rt)
file(
  WRITE "${SOURCE}/library.c"
  "#include <nccl.h>\n#include <nccl_device.h>\nint minor(void) { return NCCL_MINOR; }\n"
)
file(
  WRITE "${SOURCE}/tool.c"
  "#include <stdio.h>\nint minor(void);\nconst char* stand_in_nccl(void);\n"
  "int main(void) { printf(\"%d %s\", minor(), stand_in_nccl()); }\n"
)
file(WRITE "${SOURCE}/runtime.c" "#include <cuda_runtime.h>\n")
write_project(C [[
find_package(CUDAToolkit REQUIRED)
add_library(runtime STATIC runtime.c)
target_link_libraries(runtime CUDA::cudart)
set(NCCL_ROOT /usr CACHE PATH "")
find_path(NCCL_INCLUDE_DIR nccl.h)
find_library(NCCL_LIBRARY nccl)
if(NCCL_LIBRARY AND NOT IGNORES)
  add_library(library STATIC library.c)
  target_include_directories(library PUBLIC "${NCCL_INCLUDE_DIR}")
  target_link_libraries(library PUBLIC "${NCCL_LIBRARY}")
  add_executable(tool tool.c)
  target_link_libraries(tool library)
  cmake_path(GET NCCL_LIBRARY PARENT_PATH directory)
  set_property(TARGET tool PROPERTY INSTALL_RPATH "${directory}")
  install(TARGETS tool library EXPORT all)
  install(EXPORT all DESTINATION lib)
endif()
]]
)
configure(WARNS)
expect_only(warning built-without "looked for NCCL" "NCCL was not found")

set(venv "${WORK}/venv/lib/python3.11/site-packages/nvidia")
stand_in_nccl("${venv}/nccl" 2.28.9 WHEEL)
file(WRITE "${venv}/nccl/include/nccl_device.h" "#include \"nccl_device/core.h\"\n")
file(WRITE "${venv}/nccl/include/nccl_device/core.h" "#include <nccl_device/a/b/deep.h>\n")
file(WRITE "${venv}/nccl/include/nccl_device/a/b/deep.h" "")
# What the project does not use is neither judged nor on a run path.
stand_in_cudnn("${venv}/cudnn" 8.9.7 CUDA 11.8 WHEEL)
set(ENV{VIRTUAL_ENV} "${WORK}/venv")
set(ENV{GPUSTACK_TARGET_GPUS} A100)
configure(FRESH)
expect_problems()
file(GLOB header "$ENV{HOME}/.cache/gpustack/*/include/nccl_device/core.h")
expect_in("${header}" core.h)
expect_exists("${BUILD}/gpustack/nccl/include/nccl_device/a/b/deep.h")

# The tree keeps its stack and its options in another shell, and when the prefix is half gone.
unset(ENV{VIRTUAL_ENV})
unset(ENV{GPUSTACK_TARGET_GPUS})
file(
  GLOB parts
  "$ENV{HOME}/.cache/gpustack/*/lib/libnccl*"
  "$ENV{HOME}/.cache/gpustack/*/version.txt"
)
file(REMOVE ${parts})
build()
file(READ "${BUILD}/gpustack/report.json" REPORT)
expect_field("gpus 0 name" A100)
expect_field("libraries 0 version" 2.28.9)

run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/installed")
file(REMOVE_RECURSE "$ENV{HOME}/.cache" "${BUILD}")
run("${WORK}/installed/bin/tool")
expect_equal("${OUTPUT}" "28 2.28.9")
run(readelf -d "${WORK}/installed/bin/tool")
expect_not_in("${OUTPUT}" cudnn)
run(EXIT 1 grep -r gpustack-prefix "${WORK}/installed")

# Several builds may make the prefix at once.
set(ENV{VIRTUAL_ENV} "${WORK}/venv")
run(
  sh -c "\"$@\" -B one & \"$@\" -B two && wait $! && \"$1\" --build one && \"$1\" --build two" sh
  "${TEST_CMAKE}" -S "${SOURCE}" ${COMMON_OPTIONS}
)
expect_exists("${WORK}/one/tool" "${WORK}/two/tool")

configure(FRESH WARNS -DIGNORES=ON)
expect_only(warning built-without "looked for NCCL")
