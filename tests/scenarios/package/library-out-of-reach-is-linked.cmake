# cuDNN's parts open cuBLASLt by name, and a program's RUNPATH does not serve them.
use_toolkit(12.0)
stand_in_cudnn("${WORK}/cudnn" 9.1.0 CUDA 12.0)
file(RENAME "${WORK}/cudnn/lib/libcublasLt.so.12" "${WORK}/cuda/lib64/libcublasLt.so.12")
file(
  WRITE "${SOURCE}/main.c"
  "#include <dlfcn.h>\nint main(void) { return !dlopen(\"libcublasLt.so.12\", RTLD_NOW | RTLD_NOLOAD); }\n"
)
write_project(C "find_package(GpuStack REQUIRED CUDNN)\nadd_executable(app main.c)\ntarget_link_libraries(app GpuStack::cudnn dl)")
configure("-DCUDNN_ROOT=${WORK}/cudnn")
expect_problems()
build()
run("${BUILD}/app")
run(readelf -d "${BUILD}/app")
expect_in("${OUTPUT}" "[libcublasLt.so.12]")
