# The component, on a toolkit of wheels and with this machine's CMake.
need_toolchains(torch-2.16 wheels-all cuobjdump)
set(python "${TOOLCHAINS}/torch-2.16/bin/python")
set(ENV{PYTHONDONTWRITEBYTECODE} 1)
set(ENV{CUDAToolkit_ROOT} "${TOOLCHAINS}/wheels-all")
set(ENV{CMAKE_PREFIX_PATH} "${PREFIX}")
set(project "${SOURCE_DIR}/test-projects/torch-operator")
run(
  "${python}" -m pip install --no-build-isolation --no-deps --no-index --target site "${project}"
  -Ccmake.define.GPUSTACK_TARGET_GPUS=A100 -Ccmake.define.GPUSTACK_STRICT=ON
)
file(GLOB module "${WORK}/site/leaky/_native*.so")
expect_machine_code("${module}" sm_80)
file(REMOVE_RECURSE "$ENV{HOME}/.cache/gpustack")
set(ENV{PYTHONPATH} "${WORK}/site")
run("${python}" "${project}/tests/operator_test.py" cpu)
expect_in("${OUTPUT}" "ok: 1000 values on cpu")
run("${DOCTOR}" --gpu "RTX 4090" --driver 999 "${TOOLCHAINS}/torch-2.16")
expect_in("${OUTPUT}" leaky)
expect_not_in("${OUTPUT}" "rebuild")

# A library with the wrong string ABI links, and would not load.
file(
  WRITE "${SOURCE}/user.cpp"
  "#include <c10/util/Exception.h>\nvoid f(int n) { TORCH_CHECK(n, \"n is \", n); }\n"
)
write_project(CXX [[
find_package(GpuStack REQUIRED Torch)
add_library(user MODULE user.cpp)
target_link_libraries(user GpuStack::torch)
target_compile_options(user PRIVATE -U_GLIBCXX_USE_CXX11_ABI -D_GLIBCXX_USE_CXX11_ABI=${ABI})
]]
)
configure("-DTorch_ROOT=${TOOLCHAINS}/torch-2.16" -DABI=1)
verify()
configure(-DABI=0)
verify(FAILS)
expect_finding(error symbol-missing _GLIBCXX_USE_CXX11_ABI)
