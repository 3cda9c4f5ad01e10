use_toolkit(13.0)
stand_in_nccl("${WORK}/top/nccl" 2.28.9)
package_project(NCCL)
set(
  configure
  "${TEST_CMAKE}"
  -S
  "${SOURCE}"
  -B
  "${BUILD}"
  "-DGpuStack_ROOT=${PREFIX}"
  ${COMMON_OPTIONS}
  "-DNCCL_ROOT=${WORK}/top/nccl"
)
foreach(
  closed
  IN
  ITEMS top top/nccl top/nccl/include/nccl.h top/nccl/lib/libnccl.so.2.28.9 cuda/include
)
  run(chmod 000 "${closed}")
  run_unprivileged(EXIT 1 ${configure})
  set(said "${OUTPUT}")
  run(chmod -R u+rwX "${closed}")
  expect_in("${said}" "permission denied" "chmod -R a+rX ${WORK}/${closed}")
endforeach()
run_unprivileged(EXIT 0 ${configure})

stand_in_pip_record(numpy 2.0.0)
run(chmod 000 "${SITE}")
run_unprivileged(EXIT 1 "${DOCTOR}" venv --gpu T4)
set(said "${OUTPUT}")
run(chmod 755 "${SITE}")
expect_in("${said}" "error[permission-denied]: ${SITE}")

file(REMOVE "${WORK}/top/nccl/include/nccl.h")
run(mkfifo top/nccl/include/nccl.h)
configure(FAILS)
expect_only(error library-not-found)
file(REMOVE "${WORK}/top/nccl/include/nccl.h")

file(REMOVE "${BUILD}/gpustack/probe/survey_1.json")
make_link(/dev/full "${BUILD}/gpustack/probe/survey_1.json")
configure(FAILS)
expect_in("${OUTPUT}" "cannot write" "No space left")
expect_not_in("${OUTPUT}" probe-unavailable)
