# Other people's projects, built to the end on a machine of wheels alone, and loaded there.
need_toolchains(wheels-all cuobjdump dlib-20 gloo projects-needs)
set(hidden "${SOURCE_DIR}/ci/cells/without-cuda")
execute_process(COMMAND "${hidden}" true RESULT_VARIABLE result)
if(NOT result EQUAL 0)
  skip("this machine's own CUDA cannot be hidden")
endif()
set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/wheels-all")
set(ENV{PATH} "$ENV{VIRTUAL_ENV}/bin:$ENV{PATH}")
set(
  build
  "${hidden}"
  "${DOCTOR}"
  build
  --gpu
  A100
  --
)

# Gloo fixes its destinations as it is configured, and would ignore --prefix.
run(
  ${build} cmake -S "${TOOLCHAINS}/gloo/source" -B gloo -DUSE_CUDA=ON -DUSE_NCCL=ON -DBUILD_SHARED_LIBS=ON
  "-DCMAKE_INSTALL_PREFIX=${WORK}/installed"
)
expect_not_in("${OUTPUT}" "warning[")
run("${hidden}" cmake --build gloo -j2)
expect_not_in("${OUTPUT}" "warning[")
run(cmake --install gloo)

file(COPY "${TOOLCHAINS}/dlib-20/source/" DESTINATION "${WORK}/dlib")
run(${build} pip install --no-cache-dir --target site ./dlib)
expect_not_in("${OUTPUT}" "warning[")

file(REMOVE_RECURSE "$ENV{HOME}/.cache/gpustack" "${WORK}/gloo" "${WORK}/dlib")
file(GLOB module "${WORK}/site/_dlib*.so")
set(gloo "${WORK}/installed/lib/libgloo_cuda.so")
expect_machine_code("${module}" sm_80)
expect_machine_code("${gloo}" sm_80)
set(ENV{PYTHONPATH} "${WORK}/site")
run("${hidden}" python -c "import dlib\nprint(dlib.DLIB_USE_CUDA, open('/proc/self/maps').read())")
expect_in("${OUTPUT}" "True " "site-packages/nvidia/cudnn/lib/libcudnn.so")
run(
  "${hidden}" python -c
  "import ctypes\nctypes.CDLL('installed/lib/libgloo.so', ctypes.RTLD_GLOBAL)\nctypes.CDLL('${gloo}')\nprint(open('/proc/self/maps').read())"
)
expect_in("${OUTPUT}" "site-packages/nvidia/nccl/lib/libnccl.so")
