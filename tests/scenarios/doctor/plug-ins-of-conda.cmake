run_ldconfig()
set(lib "${WORK}/venv/lib")
stand_in_sonames("${lib}" nvrtc-builtins.so.12.8)
source_that_opens(source libnvrtc-builtins.so.12.8)
stand_in_binary("${lib}/libnvrtc.so.12" SONAME libnvrtc.so.12 SOURCE "${source}" LINK -ldl "-Wl,-rpath,$ORIGIN")
stand_in_binary("${lib}/plugins/libsimCUDA.so" LINK "${lib}/libnvrtc.so.12" "-Wl,-rpath,$ORIGIN/..")
file(
  WRITE "${WORK}/venv/conda-meta/sim-8.0-h_0.json"
  [[{"depends": ["cuda-version >=12"], "files": ["lib/plugins/libsimCUDA.so"] }]]
)
file(WRITE "${WORK}/venv/conda-meta/cuda-version-12.8-h_0.json" [[{"depends": [], "files": [] }]])
real_dlopen(0 "${lib}/plugins/libsimCUDA.so")
expect_quiet(venv --gpu A100 --driver 550)
expect_in("${OUTPUT}" "sim 8.0")

# Only the failure shows that it hands PTX to the driver.
doctor(1 explain CUDA_ERROR_UNSUPPORTED_PTX_VERSION venv --gpu A100 --driver 550)
expect_only(error ptx-too-new "sim 8.0 compiles its kernels with CUDA 12.8")
expect_field("findings 0 confirmed" ON)
expect_in("${FIX}" cuda-version=12.4)
doctor(1 explain CUDA_ERROR_UNSUPPORTED_PTX_VERSION venv --gpu A100 --driver 570)
expect_field("findings 0 confirmed" OFF)

# Nothing shows that the plug-in is loaded.
file(REMOVE "${lib}/libnvrtc.so.12")
doctor(0 venv --gpu A100 --driver 570)
expect_only(warning library-not-loadable "sim 8.0" libnvrtc.so.12)

# The environment's own nvcc is older than the release that moved this header.
file(
  WRITE "${WORK}/venv/conda-meta/cuda-nvcc-impl-12.8.93-h_0.json"
  [[{"depends": [], "files": [] }]]
)
doctor(1 explain "cuda_fp16.h:4100:10: fatal error: nv/target: No such file or directory" venv)
expect_only(error header-not-found "CCCL is a package of its own")
