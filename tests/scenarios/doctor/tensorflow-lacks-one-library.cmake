run_ldconfig()
stand_in_tensorflow(2.22.0 12.5 9)
stand_in_cudnn("${WORK}/toolkit" 9.3.0 CUDA 12.2 WHEEL LIB . INCLUDE NONE)
set(binary "${SITE}/tensorflow/libtensorflow_cc.so.2")
real_dlopen(0 "${binary}")
expect_quiet(venv --gpu A100)
expect_field("examined 0 built_for_cuda" 12.5)
expect_field("examined 0 built_for_cudnn" 9)

foreach(
  name
  IN
  ITEMS
    cudart.so.12
    cublas.so.12
    cublasLt.so.12
    cufft.so.11
    cusolver.so.11
    cusparse.so.12
    cudnn.so.9
)
  file(RENAME "${WORK}/toolkit/lib${name}" "${WORK}/aside")
  real_dlopen_lacks(lib${name} "${binary}")
  doctor(1 venv --gpu A100)
  expect_only(error library-not-loadable "needs lib${name}, which" "tensorflow[and-cuda]==2.22.0")
  file(RENAME "${WORK}/aside" "${WORK}/toolkit/lib${name}")
endforeach()
