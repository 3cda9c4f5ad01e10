run_ldconfig()
stand_in_paddle(2.6.2 11.8 8.6.0)
set(
  stems
  cublas
  cublasLt
  curand
  cusolver
  cusparse
  cufft
)
set(
  majors
  11
  11
  10
  11
  11
  10
)
foreach(stem major IN ZIP_LISTS stems majors)
  stand_in_library("${WORK}/root/usr/lib/${CPU}-linux-gnu" ${stem} ${major})
endforeach()
stand_in_cudnn_wheel(9.1.0 11.8)
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable "needs libcudnn.so," "never link to it" "install cuDNN 8 for CUDA 11")

file(REMOVE_RECURSE "${SITE}/nvidia" "${SITE}/nvidia_cudnn_cu11-9.1.0.1.dist-info")
stand_in_cudnn_wheel(8.9.6 11.8)
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable "needs libcudnn.so," "ln -s libcudnn.so.8")
apply_fix()
doctor(0 venv --gpu A100)

unset(ENV{LD_LIBRARY_PATH})
set(ENV{FLAGS_cudnn_dir} "${SITE}/nvidia/cudnn/lib")
doctor(0 venv --gpu A100)
