use_driver(375.26 8000 GPUS 61)
stand_in_cudnn("${WORK}/root/usr/local/cuda" 5.1.10 CUDA 8.0 LIB lib64)
file(
  REMOVE
  "${WORK}/root/usr/local/cuda/lib64/libcudnn.so.5"
  "${WORK}/root/usr/local/cuda/lib64/libcudnn.so"
)
run_ldconfig()
set(ENV{LD_LIBRARY_PATH} "${WORK}/driver:${WORK}/root/usr/local/cuda/lib64")
doctor(1)
expect_only(error library-damaged "lacks its link libcudnn.so.5" "ln -s")
apply_fix()
doctor(0)
expect_problems()
