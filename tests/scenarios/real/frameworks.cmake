need_toolchains(paddle torch tensorflow onnxruntime)
run("${DOCTOR}" "${TOOLCHAINS}/torch" --gpu A100 --driver 550)
expect_in("${OUTPUT}" "No problem found" "PyTorch 2.6.0  CUDA 12.4, cuDNN 9.1.0")
run(EXIT 1 "${DOCTOR}" "${TOOLCHAINS}/torch" --gpu "RTX 5090")
expect_in("${OUTPUT}" "error[gpu-not-covered]: PyTorch 2.6.0")

# These three have no NVIDIA wheels beside them, and the machine below WORK/root has the C and C++
# runtimes but no CUDA.
run_ldconfig()
set(system "usr/lib/${CPU}-linux-gnu")
foreach(
  name
  IN
  ITEMS m.so.6 dl.so.2 pthread.so.0 rt.so.1 stdc++.so.6 gcc_s.so.1
)
  make_link("/${system}/lib${name}" "${WORK}/root/${system}/lib${name}")
endforeach()
doctor(1 "${TOOLCHAINS}/paddle" --gpu A100)
expect_finding(error library-not-loadable "PaddlePaddle 2.6.2, built for CUDA 11.8 and cuDNN 8.6.0" "libcudnn.so" "cuDNN 8 for CUDA 11")
doctor(1 "${TOOLCHAINS}/tensorflow" --gpu A100)
expect_finding(error library-not-loadable "TensorFlow 2.19.0, built for CUDA 12.5 and cuDNN 9" libcudnn.so.9)
expect_equal("${FIX}" "${TOOLCHAINS}/tensorflow/bin/python -m pip install 'tensorflow[and-cuda]==2.19.0'")
doctor(1 "${TOOLCHAINS}/onnxruntime" --gpu A100)
expect_finding(error library-not-loadable "ONNX Runtime 1.22.0, built for CUDA 12" libcudnn.so.9)
