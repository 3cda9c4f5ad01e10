run_ldconfig()
set(own "${SITE}/nvidia/nvjitlink/lib")
set(cusparse nvidia/cusparse/lib/libcusparse.so.12)
stand_in_versioned("${own}/libnvJitLink.so.12" libnvJitLink.so.12 "void __nvJitLinkAddData_12_4(void) {}")
stand_in_versioned("${WORK}/cuda-12.1/libnvJitLink.so.12" libnvJitLink.so.12 "void __nvJitLinkAddData_12_1(void) {}")
stand_in_binary(
  "${SITE}/${cusparse}" SONAME libcusparse.so.12
  SOURCE "void __nvJitLinkAddData_12_4(void); void f(void) { __nvJitLinkAddData_12_4(); }"
  LINK "${own}/libnvJitLink.so.12" "-Wl,--enable-new-dtags,-rpath,$ORIGIN/../../nvjitlink/lib"
)
stand_in_package(nvidia-cusparse-cu12 12.3.1.170 REQUIRES nvidia-nvjitlink-cu12 FILES ${cusparse})
stand_in_package(nvidia-nvjitlink-cu12 12.4.127 FILES nvidia/nvjitlink/lib/libnvJitLink.so.12)

set(ENV{LD_LIBRARY_PATH} "${WORK}/cuda-12.1")
real_dlopen(1 "${SITE}/${cusparse}")
expect_in("${OUTPUT}" "undefined symbol: __nvJitLinkAddData_12_4")
doctor(1 venv --gpu A100)
expect_only(error symbol-missing __nvJitLinkAddData_12_4 "${own}/libnvJitLink.so.12" "LD_LIBRARY_PATH entry ${WORK}/cuda-12.1")
apply_fix()
real_dlopen(0 "${SITE}/${cusparse}")
expect_quiet(venv --gpu A100)
