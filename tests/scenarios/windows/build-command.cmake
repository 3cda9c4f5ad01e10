# The real nvcc for Windows. There is no cl.exe under Wine, so nothing is compiled.
need_toolchains(windows-nvcc windows-cmake)
use_wine()
set(
  build
  wine
  "${WINDOWS_PREFIX}/bin/gpustack-doctor.exe"
  build
  --gpu
  A100
  --driver
  580
  --
)
set(cmake "Z:${TOOLCHAINS}/windows-cmake/foreign/cmake/data/bin/cmake.exe")

run(EXIT 1 ${build} "${cmake}" -E touch started)
expect_in("${OUTPUT}" "error[toolkit-not-found]" "pip install" nvidia-cuda-nvcc)
expect_absent("${WORK}/started")

set(toolkit "Z:${TOOLCHAINS}/windows-nvcc/foreign/nvidia/cu13")
set(ENV{CUDAToolkit_ROOT} "${toolkit}")
run(${build} "${cmake}" -E environment)
string(REPLACE "\\" / OUTPUT "${OUTPUT}")
expect_in(
  "${OUTPUT}" 13.0.88 "CUDA_HOME=${toolkit}" "CUDACXX=${toolkit}/bin/nvcc.exe" "PATH=${toolkit}/bin;"
  TORCH_CUDA_ARCH_LIST=8.0 "CMAKE_TOOLCHAIN_FILE=Z:${WINDOWS_PREFIX}/share/gpustack/toolchain.cmake"
)
expect_not_in("${OUTPUT}" gpustack-prefix LD_RUN_PATH)
run(${build} nvcc --version)
expect_in("${OUTPUT}" "release 13.0")
run(EXIT 7 ${build} cmd /c exit 7)
