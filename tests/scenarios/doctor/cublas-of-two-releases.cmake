run_ldconfig()
stand_in_library("${WORK}/old" cublasLt 12.1.3 SOURCE "int minor(void) { return 1; }")
stand_in_library("${WORK}/new" cublasLt 12.4.5 SOURCE "int minor(void) { return 4; }")
stand_in_library(
  "${WORK}/new" cublas 12.4.5 SOURCE "int minor(void); int stand_in_use(void) { return minor() != 4; }"
  LINK "${WORK}/new/libcublasLt.so" "-Wl,--enable-new-dtags,-rpath,$ORIGIN"
)
stand_in_binary("${WORK}/app" PROGRAM SOURCE "int stand_in_use(void); int main(void) { return stand_in_use(); }" LINK "${WORK}/new/libcublas.so" "-Wl,--enable-new-dtags,-rpath,${WORK}/new")
set(ENV{LD_LIBRARY_PATH} "${WORK}/old")
run(EXIT 1 "${WORK}/app")
doctor(1 app --gpu A100)
expect_only(error library-parts-mixed "ship together" 12.4.5 12.1.3 "entry ${WORK}/old")
apply_fix()
run("${WORK}/app")
expect_quiet(app --gpu A100)
