run_ldconfig()
stand_in_binary("${SITE}/ext/_C.so" CODE sm_90)
expect_quiet(--gpu A100)
set(ENV{VIRTUAL_ENV} "${WORK}/venv")
doctor(1 --gpu A100)
expect_only(error gpu-not-covered "ext has no code")
expect_quiet(--gpu H100)

# One that nobody named need not be for the GPU.
file(REMOVE_RECURSE "${SITE}/ext")
expect_quiet(--gpu A100)
