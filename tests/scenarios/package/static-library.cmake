use_toolkit(13.0)
stand_in_nccl_header("${WORK}/cuda/include" 2.28.9)
stand_in_archive("${WORK}/cuda/lib64/libnccl_static.a" "const char* runtime(void); const char* stand_in_nccl(void) { return runtime(); }")
stand_in_archive("${WORK}/cuda/lib64/libcudart_static.a" "const char* runtime(void) { return \"static\"; }")
write_project(C "find_package(GpuStack REQUIRED NCCL)\nadd_executable(app main.c)\ntarget_link_libraries(app GpuStack::nccl)")
file(
  WRITE "${SOURCE}/main.c"
  "#include <nccl.h>\n#include <stdio.h>\nint main(void) { puts(stand_in_nccl()); }"
)
configure(-DNCCL_STATIC=ON)
expect_in("${REPORT}" "only 64-bit shared libraries are read")
build()
run("${BUILD}/app")
expect_equal("${OUTPUT}" "static\n")
