run_ldconfig()
file(
  WRITE "${WORK}/trace.c"
  "#include <stdio.h>\n__attribute__((constructor)) void start(void) { fopen(\"ran\", \"w\"); }"
)
stand_in_library("${WORK}/lib" nccl 2.28.9 LINK trace.c)
stand_in_program(LINK "${WORK}/lib/libnccl.so" -Wl,-rpath,${WORK}/lib)
doctor(0 app lib/libnccl.so --gpu T4)
expect_absent("${WORK}/ran")
run(./app)
expect_exists("${WORK}/ran")
