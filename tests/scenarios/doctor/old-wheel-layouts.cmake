run_ldconfig()
file(WRITE "${SITE}/paddle/version.py" "full_version = '1.8.5'\n")
stand_in_binary("${SITE}/paddle/fluid/core_avx.so" CODE sm_35 sm_61)
stand_in_pip_record(paddlepaddle-gpu 1.8.5.post107)
file(
  WRITE "${SITE}/tensorflow_core/python/platform/build_info.py"
  "cuda_version_number = '10.0'\ncudnn_version_number = '7'\n"
)
stand_in_binary("${SITE}/tensorflow_core/python/_pywrap_tensorflow_internal.so" CODE sm_35 sm_61)
stand_in_pip_record(tensorflow 1.15.5)
file(WRITE "${SITE}/torch/version.py" "__version__ = '1.0.1'\ncuda = '9.0.176'\n")
stand_in_binary("${SITE}/torch/lib/libcaffe2_gpu.so" CODE sm_35 sm_61)
doctor(1 venv --gpu 1080)
expect_in(
  "${OUTPUT}" "PaddlePaddle 1.8.5, built for CUDA 10.0 and cuDNN 7, needs libcudnn.so and libcublas.so"
  "TensorFlow 1.15.5, built for CUDA 10.0 and cuDNN 7, needs libcudart.so.10.0, libcublas.so.10.0, libcufft.so.10.0, libcusolver.so.10.0, libcusparse.so.10.0 and libcudnn.so.7"
)
expect_field("examined 1 name" "PyTorch 1.0.1")
expect_field("examined 1 built_for_cuda" 9.0)
