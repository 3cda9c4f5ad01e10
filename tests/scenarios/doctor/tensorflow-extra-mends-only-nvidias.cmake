run_ldconfig()
file(
  WRITE "${SITE}/tensorflow/python/platform/build_info.py"
  "cuda_version_number = '12.5'\ncudnn_version_number = '9'\n"
)
stand_in_pip_record(tensorflow 2.19.0)
set(binary "${SITE}/tensorflow/libtensorflow_cc.so.2")
stand_in_binary("${binary}" CODE sm_80)
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable libcudnn.so.9)
expect_equal("${FIX}" "pip install 'tensorflow[and-cuda]==2.19.0'")

stand_in_library("${WORK}/elsewhere" other 1)
stand_in_binary("${binary}" CODE sm_80 LINK "${WORK}/elsewhere/libother.so")
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable libother.so.1)
expect_in("${FIX}" "the package that provides libother.so.1")
