use_build_command()
stand_in_compiling_toolkit("${WORK}/root/usr/local/cuda" 13.0)
write_project(NONE [[message(STATUS "architectures: <$ENV{CUDAARCHS}>")]])
set(ignored "CMake will not read GpuStack's toolchain file")
set(
  cmake
  "${BUILDER}"
  build
  --gpu
  A100
  --
  "${CMAKE_COMMAND}"
  -S
  source
)

if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.21)
  run(${cmake} -B ours)
  expect_in("${OUTPUT}" "read the toolchain file" "architectures: <>")
  expect_not_in("${OUTPUT}" "${ignored}")
  run(${cmake} -Bours)
  expect_not_in("${OUTPUT}" "${ignored}")
endif()

run("${CMAKE_COMMAND}" -S source -B plain)
run(${cmake} -B plain)
expect_in("${OUTPUT}" "${ignored}" "plain was configured without it" "architectures: <80-real>")
expect_not_in("${OUTPUT}" "read the toolchain file")

# The tree's own compiler is the one to check.
stand_in_compiling_toolkit("${WORK}/older" 12.9)
file(APPEND "${WORK}/plain/CMakeCache.txt" "CMAKE_CUDA_COMPILER:FILEPATH=${WORK}/older/bin/nvcc\n")
run("${BUILDER}" build -- make -C plain)
expect_in("${OUTPUT}" "CUDA toolkit 12.9.1")

file(WRITE "${WORK}/own.cmake" "message(STATUS \"read my own\")")
run(${cmake} -B own "-DCMAKE_TOOLCHAIN_FILE=${WORK}/own.cmake")
expect_in("${OUTPUT}" "the command names another" "CHAINLOAD_TOOLCHAIN_FILE=${WORK}/own.cmake" "read my own")

stand_in_script("${WORK}/old/cmake" "echo cmake version 3.20.5")
run("${BUILDER}" build -- old/cmake -B new)
expect_in("${OUTPUT}" "${ignored}" "is 3.20.5" "-DCMAKE_TOOLCHAIN_FILE='${TOOLCHAIN}'")
run("${BUILDER}" build -- old/cmake -B new "-DCMAKE_TOOLCHAIN_FILE=${TOOLCHAIN}")
expect_not_in("${OUTPUT}" "${ignored}")

# vcpkg keeps programs one level deeper.
file(COPY "${BUILDER}" DESTINATION "${WORK}/gpu stack/tools/gpustack")
run("${WORK}/gpu stack/tools/gpustack/rooted-doctor" build -- printenv CMAKE_TOOLCHAIN_FILE)
expect_in("${OUTPUT}" "${TOOLCHAIN}\n")
file(REMOVE "${TOOLCHAIN}")
run(${cmake} -B without)
expect_in("${OUTPUT}" "it is not installed beside" "architectures: <80-real>")
