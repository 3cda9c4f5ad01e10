# PyTorch serves a T4, which the cuSPARSELt that it is linked with does not.
run_ldconfig()
set(sparse "${SITE}/torch/lib/libcusparseLt.so.0")
stand_in_binary("${sparse}" SONAME libcusparseLt.so.0 CODE sm_80 sm_90)
file(WRITE "${SITE}/torch/version.py" "__version__ = '2.6.0+cu124'\ncuda = '12.4'\n")
stand_in_binary("${SITE}/torch/lib/libtorch_cuda.so" CODE sm_75 sm_80 LINK "${sparse}" "-Wl,-rpath,$ORIGIN")
expect_quiet(venv --gpu T4 --driver 550)
expect_in("${OUTPUT}" "note[gpu-" cuSPARSELt)

# A program links it in order to call it.
stand_in_program(CODE sm_75 LINK "${sparse}" "-Wl,-rpath,${SITE}/torch/lib")
doctor(1 app --gpu T4 --driver 550)
expect_in("${OUTPUT}" "error[gpu-" cuSPARSELt)
