run_ldconfig()
stand_in_cudnn("${WORK}/new" 9.29.0 WHEEL)
stand_in_cudnn("${WORK}/old" 9.19.0)
# As in the real one, the front library opens a part by name, and that part needs another.
source_that_opens(source libcudnn_ext.so.9)
set(origin "-Wl,--enable-new-dtags,-rpath,$ORIGIN")
stand_in_library("${WORK}/new/lib" cudnn 9.29.0 WHEEL SOURCE "${source}" LINK -ldl ${origin})
stand_in_library(
  "${WORK}/new/lib" cudnn_ext 9.29.0 WHEEL
  SOURCE "extern const int cudnn_graph_version; __attribute__((constructor)) static void check(void) { if (cudnn_graph_version != 0x091D00) __builtin_exit(3); }"
  LINK "${WORK}/new/lib/libcudnn_graph.so.9" ${origin}
)
stand_in_binary(
  "${WORK}/app" PROGRAM SOURCE "int stand_in_use(void); int main(void) { return stand_in_use(); }"
  LINK "${WORK}/new/lib/libcudnn.so.9" "-Wl,--disable-new-dtags,-rpath,${WORK}/new/lib"
)
set(ENV{LD_LIBRARY_PATH} "${WORK}/old/lib")
run(EXIT 3 "${WORK}/app")
doctor(1 app --gpu A100)
expect_only(error library-parts-mixed 9.29.0 9.19.0 "entry ${WORK}/old/lib")
apply_fix()
run("${WORK}/app")
expect_quiet(app --gpu A100)
