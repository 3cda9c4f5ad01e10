use_toolkit(13.0)
stand_in_cudnn("${WORK}/cudnn" 9.19.0)
stand_in_library("${WORK}/cuda/lib64" nvrtc 13.0.88)
stand_in_binary("${WORK}/cuda/lib64/libnvrtc-builtins.so.13.0")
stand_in_binary("${WORK}/cuda/lib64/stubs/libcuda.so.1" SONAME libcuda.so.1)
stand_in_nccl_header("${WORK}/nccl/include" 2.28.9)
stand_in_library("${WORK}/nccl/lib" nccl 2.28.9 LINK "${WORK}/cuda/lib64/stubs/libcuda.so.1" -Wl,-rpath,${WORK}/cuda/lib64/stubs)
write_project(NONE [[
find_package(GpuStack REQUIRED CUDNN NCCL)
gpustack_install_runtime(DESTINATION all)
gpustack_install_runtime(DESTINATION some COMPONENT collectives LIBRARIES nccl)
]]
)
configure("-DCMAKE_PREFIX_PATH=${WORK}/cudnn;${WORK}/nccl")
run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/a")
file(GLOB installed RELATIVE "${WORK}/a/all" "${WORK}/a/all/*")
string(REGEX REPLACE "lib|\\.so" "" installed "${installed}")
expect_equal(
  "${installed}"
  "cublasLt.13;cudart.13;cudnn.9;cudnn_adv.9;cudnn_cnn.9;cudnn_engines_precompiled.9;cudnn_engines_runtime_compiled.9;cudnn_graph.9;cudnn_heuristic.9;cudnn_ops.9;nccl.2;nvrtc-builtins.13.0;nvrtc.13"
)
run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/b" --component collectives)
file(GLOB_RECURSE installed RELATIVE "${WORK}/b" "${WORK}/b/*")
expect_equal("${installed}" "some/libnccl.so.2")
