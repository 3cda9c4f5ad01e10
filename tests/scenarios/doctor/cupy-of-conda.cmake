# conda's CuPy has no CUDA in its name, and no GPU code. Only its bindings show what it is for.
run_ldconfig()
set(lib "${WORK}/venv/lib")
file(WRITE "${WORK}/venv/conda-meta/history" "")
file(WRITE "${SITE}/cupy/_version.py" "__version__ = '13.6.0'\n")
stand_in_sonames(
  "${lib}" nvrtc.so.12 cublas.so.12 curand.so.10 cusolver.so.11 cusparse.so.12 cufft.so.11
)
stand_in_binary("${SITE}/cupy_backends/cuda/api/runtime.x.so")
stand_in_binary("${SITE}/cupy_backends/cuda/libs/cublas.x.so" LINK "${lib}/libcublas.so.12")
stand_in_package(cupy 13.6.0 FILES cupy_backends/cuda/api/runtime.x.so cupy_backends/cuda/libs/cublas.x.so)
expect_quiet(venv --gpu A100 --driver 580)
doctor(1 venv --gpu A100 --driver 470)
expect_only(error driver-too-old CuPy)
