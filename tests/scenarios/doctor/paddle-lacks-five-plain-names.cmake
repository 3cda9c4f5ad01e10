run_ldconfig()
stand_in_paddle(2.6.2 11.8 8.6.0)
stand_in_cudnn("${WORK}/cuda" 8.9.6 CUDA 11.8)
make_link(libcublas.so.11 "${WORK}/cuda/lib/libcublas.so")
stand_in_sonames("${WORK}/cuda/lib" curand.so.10 cusolver.so.11 cusparse.so.11 cufft.so.10)
set(ENV{LD_LIBRARY_PATH} "${WORK}/cuda/lib")
set(
  names
  libcublasLt.so
  libcurand.so
  libcusolver.so
  libcusparse.so
  libcufft.so
)
real_dlopen_lacks(libcurand.so libcurand.so)
doctor(0 venv --gpu A100)
expect_only(warning library-not-loadable "libcublasLt.so, libcurand.so, libcusolver.so, libcusparse.so and libcufft.so for some operations")
apply_fix()
real_dlopen(0 ${names})
expect_quiet(venv --gpu A100)
