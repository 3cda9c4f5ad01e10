run_ldconfig()
stand_in_versioned("${WORK}/old/libstdc++.so.6" GLIBCXX_3.4.29 "void f(void) {}")
stand_in_versioned("${WORK}/runtime/libstdc++.so.6" GLIBCXX_3.4.32 "void f(void) {}")
stand_in_binary(
  "${SITE}/ext/_C.so" CODE sm_80 SOURCE "void f(void); void g(void) { f(); }"
  LINK "${WORK}/runtime/libstdc++.so.6" "-Wl,--enable-new-dtags,-rpath,${WORK}/runtime"
)
stand_in_package(ext 1.0 FILES ext/_C.so)
real_dlopen(0 "${SITE}/ext/_C.so")
expect_quiet(venv --gpu A100)

file(RENAME "${WORK}/old/libstdc++.so.6" "${WORK}/runtime/libstdc++.so.6")
real_dlopen(1 "${SITE}/ext/_C.so")
expect_in("${OUTPUT}" "GLIBCXX_3.4.32' not found")
doctor(1 venv --gpu A100)
expect_only(error symbol-missing "ext 1.0 will not load" "version GLIBCXX_3.4.32" "/libstdc++.so.6 (by RUNPATH")
