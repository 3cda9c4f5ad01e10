set(root "${WORK}/my libs [v2] é")
stand_in_toolkit("${WORK}/plain" 13.0)
stand_in_cudnn("${WORK}/plain" 9.19.0)
file(RENAME "${WORK}/plain" "${root}")
write_project(C "find_package(GpuStack REQUIRED CUDNN)\nadd_executable(app main.c)\ntarget_link_libraries(app GpuStack::cudnn)")
file(
  WRITE "${SOURCE}/main.c"
  "#include <cudnn.h>\n#include <stdio.h>\nint main(void) { puts(stand_in_cudnn()); }"
)
set(BUILD "${WORK}/build tree")
configure("-DCUDAToolkit_ROOT=${root}/")
build()
run("${BUILD}/app")
expect_equal("${OUTPUT}" "9.19.0\n")
