run_ldconfig()
stand_in_program(PTX 8.2 CODE sm_80 compute_80)
set(gpus A100 H100 T4)
set(verdicts ok warnings errors)
set(codes 0 0 1)
set(strict_codes 0 1 1)
foreach(gpu verdict code strict_code IN ZIP_LISTS gpus verdicts codes strict_codes)
  doctor(${code} app --gpu ${gpu} --driver 550)
  expect_field(verdict ${verdict})
  doctor(${strict_code} app --gpu ${gpu} --driver 550 --strict)
endforeach()
doctor(0 app --gpu H100 --driver 550 --strict --allow gpu-ptx-only)

# GPU code that cannot be read may hide an error.
stand_in_binary(
  "${WORK}/app" PROGRAM
  SOURCE "__attribute__((section(\".nv_fatbin\"))) const unsigned code[8] = {1}; int main(void) { return 0; }"
)
doctor(0 app --gpu A100 --driver 550)
expect_field(verdict unexamined)
expect_in("${OUTPUT}" "Not everything was examined")
expect_not_in("${OUTPUT}" "No problem found")
