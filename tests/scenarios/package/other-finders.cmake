# A dependency with a finder of its own, which prefers another copy.
use_toolkit(13.0)
stand_in_nccl("${WORK}/ours" 2.28.9 WHEEL)
stand_in_nccl("${WORK}/theirs" 2.20.5)
file(
  WRITE "${SOURCE}/dependency/CMakeLists.txt"
  [[
find_path(THEIR_INCLUDE nccl.h HINTS "${WORK}/theirs/include")
find_library(THEIR_LIBRARY nccl HINTS "${WORK}/theirs/lib")
add_library(dependency STATIC dependency.c)
target_include_directories(dependency PRIVATE "${THEIR_INCLUDE}")
target_link_libraries(dependency PUBLIC "${THEIR_LIBRARY}")
add_executable(tool tool.c)
target_link_libraries(tool dependency)
]]
)
file(
  WRITE "${SOURCE}/dependency/dependency.c"
  "#include <nccl.h>\nint minor(void) { return NCCL_MINOR; }\n"
)
file(
  WRITE "${SOURCE}/dependency/tool.c"
  "#include <stdio.h>\nint minor(void);\nconst char* stand_in_nccl(void);\n"
  "int main(void) { printf(\"%d %s\", minor(), stand_in_nccl()); }\n"
)
write_project(C [[
find_package(GpuStack REQUIRED NCCL)
if(SHARES)
  gpustack_share_choices()
endif()
add_subdirectory(dependency)
install(TARGETS tool)
]]
)
configure(FAILS "-DNCCL_ROOT=${WORK}/ours")
expect_only(error library-mixed "NCCL 2.28.9, and NCCL 2.20.5 too" gpustack_share_choices)

macro(expect_release minor release)
  expect_problems()
  build()
  run("${BUILD}/dependency/tool")
  expect_equal("${OUTPUT}" "${minor} ${release}")
endmacro()
configure(FRESH -DSHARES=ON "-DNCCL_ROOT=${WORK}/ours")
expect_release(28 2.28.9)
run(readelf -d "${BUILD}/dependency/tool")
expect_not_in("${OUTPUT}" gpustack-prefix)

# The finder's cached answer follows a new choice, and the prefix comes back if it is deleted.
stand_in_nccl("${WORK}/newer" 2.29.3)
configure("-DNCCL_ROOT=${WORK}/newer")
expect_release(29 2.29.3)
file(REMOVE_RECURSE "$ENV{HOME}/.cache/gpustack" "${BUILD}/dependency/tool")
expect_release(29 2.29.3)

# With no usable cache directory it lies in the build tree.
set(ENV{XDG_CACHE_HOME} /dev/null)
configure(FRESH -DSHARES=ON "-DNCCL_ROOT=${WORK}/ours")
expect_release(28 2.28.9)

# What the user names stays, and is judged.
configure(FAILS "-DTHEIR_LIBRARY=${WORK}/theirs/lib/libnccl.so")
expect_only(error library-mixed)

# Two copies of one release do no harm.
stand_in_nccl("${WORK}/twin" 2.20.5)
configure(FRESH "-DNCCL_ROOT=${WORK}/twin")
expect_problems()

# Another toolkit of the same major.
stand_in_toolkit("${WORK}/cuda-13.1" 13.1)
file(WRITE "${SOURCE}/main.c" "int main(void) { return 0; }\n")
write_project(C "find_package(GpuStack REQUIRED)\nadd_executable(app main.c)\ntarget_link_libraries(app \${RUNTIME})")
configure(FRESH "-DRUNTIME=${WORK}/cuda/lib64/libcudart.so")
expect_problems()
configure(FAILS "-DRUNTIME=${WORK}/cuda-13.1/lib64/libcudart.so")
expect_only(error toolkit-mixed "is of CUDA 13.1")
