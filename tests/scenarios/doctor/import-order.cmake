run_ldconfig()
function(package_with_own_copy name offered needed)
  stand_in_binary("${SITE}/${name}/libshared.so.1" SONAME libshared.so.1 SOURCE "${offered}")
  stand_in_binary(
    "${SITE}/${name}/_C.so" CODE sm_80 SOURCE "void ${needed}(void); void f(void) { ${needed}(); }"
    LINK "${SITE}/${name}/libshared.so.1" "-Wl,-rpath,$ORIGIN"
  )
endfunction()
set(both "void shared_old(void) {} void shared_new(void) {}")
package_with_own_copy(older "void shared_old(void) {}" shared_old)
package_with_own_copy(newer "${both}" shared_new)
real_dlopen(1 "${SITE}/older/_C.so" "${SITE}/newer/_C.so")
doctor(0 venv --gpu A100)
expect_only(warning symbol-missing "if older is imported first" shared_new)
expect_equal("${FIX}" "import newer before older")
real_dlopen(0 "${SITE}/newer/_C.so" "${SITE}/older/_C.so")

package_with_own_copy(older "${both}" shared_old)
real_dlopen(0 "${SITE}/older/_C.so" "${SITE}/newer/_C.so")
expect_quiet(venv --gpu A100)
