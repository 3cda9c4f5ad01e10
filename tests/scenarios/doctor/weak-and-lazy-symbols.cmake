run_ldconfig()
set(link "${WORK}/lib/libk.so" "-Wl,-rpath,${WORK}/lib")
set(call "int main(int count, char** words) { if (count > 1) k_new(); return 0; }")
stand_in_binary("${WORK}/lib/libk.so" SONAME libk.so CODE sm_80 SOURCE "void k_new(void) {} int k_data;")
stand_in_binary("${WORK}/weak" PROGRAM SOURCE "__attribute__((weak)) void k_new(void); ${call}" LINK ${link} -Wl,-z,now)
stand_in_binary("${WORK}/lazy" PROGRAM SOURCE "void k_new(void); ${call}" LINK ${link} -Wl,-z,lazy)
stand_in_binary("${WORK}/now" PROGRAM SOURCE "void k_new(void); ${call}" LINK ${link} -Wl,-z,now)
stand_in_binary("${WORK}/data" PROGRAM SOURCE "extern int k_data; int main(void) { return k_data; }" LINK ${link} -Wl,-z,lazy)
stand_in_binary(
  "${WORK}/address" PROGRAM SOURCE "void k_new(void); int main(void) { void (*f)(void) = k_new; f(); }"
  LINK ${link} -fno-pie -no-pie -Wl,-z,now
)
expect_quiet(weak lazy now address data --gpu A100)

stand_in_binary("${WORK}/lib/libk.so" SONAME libk.so CODE sm_80)
run("${WORK}/weak")
expect_quiet(weak --gpu A100)

run("${WORK}/lazy")
run(EXIT 127 "${WORK}/lazy" call)
doctor(0 lazy --gpu A100)
expect_only(warning symbol-missing k_new "it starts")

foreach(program IN ITEMS now address)
  run(EXIT 127 "${WORK}/${program}")
  doctor(1 ${program} --gpu A100)
  expect_only(error symbol-missing k_new)
endforeach()

# A program holds its own copy of a library's variable, which the loader fills at the start.
run(EXIT 127 "${WORK}/data")
doctor(1 data --gpu A100)
expect_only(error symbol-missing k_data)
