run_ldconfig()
set(source "int main(void) { return 0; }")
source_of_container(source .nv_fatbin 75 IMAGE "\\177ELF.symtab")
stand_in_binary("${WORK}/app" PROGRAM SOURCE "${source}")
expect_quiet(app --gpu H100)

# The link step's empty image is no code for its GPU either.
stand_in_binary("${WORK}/app" PROGRAM SOURCE "${source}" CODE sm_90)
expect_quiet(app --gpu H100)
doctor(1 app --gpu T4)
expect_only(error gpu-not-covered)
