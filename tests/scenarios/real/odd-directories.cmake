# nvcc splits its options at commas, and the probe is compiled from a directory with a lone bracket.
need_real_stack()
file(COPY "${SOURCE_DIR}/tests/harness/example/" DESTINATION "${SOURCE}")
set(BUILD "${WORK}/a,b")
configure(
  -GNinja -DGPUSTACK_ARCHITECTURES=80-real -DCMAKE_CUDA_RUNTIME_LIBRARY=Shared "-DCUDNN_ROOT=${REAL_CUDNN}"
  "-DNCCL_ROOT=${REAL_NCCL}"
)
build()
run("${BUILD}/app")

file(
  COPY
    "${SOURCE_DIR}/cmake"
    "${SOURCE_DIR}/data"
    "${SOURCE_DIR}/src"
    "${SOURCE_DIR}/packaging"
    "${SOURCE_DIR}/CMakeLists.txt"
  DESTINATION "${SOURCE}/gpustack"
)
file(RENAME "${SOURCE}" "${WORK}/b[1")
file(
  WRITE "${WORK}/build.sh"
  "cd b?1 && '${TEST_CMAKE}' -GNinja -B build -DGPUSTACK_SOURCE=gpustack -DGPUSTACK_ARCHITECTURES=80-real \"$@\" && ninja -C build && build/app\n"
)
run(sh build.sh ${COMMON_OPTIONS} "-DCUDNN_ROOT=${REAL_CUDNN}" "-DNCCL_ROOT=${REAL_NCCL}")
expect_in("${OUTPUT}" "built for 80-real")
