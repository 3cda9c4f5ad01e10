need_toolchains(conan wheels-13.0)
set(conan "${TOOLCHAINS}/conan/bin/conan")
set(ENV{CONAN_HOME} "${WORK}/conan")
set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/wheels-13.0")
run("${conan}" profile detect)
run("${conan}" create "${SOURCE_DIR}/packaging/conan" --no-remote -c "tools.cmake.cmake_layout:test_folder=${WORK}/test")
expect_in("${OUTPUT}" "gpustack-doctor ${PACKAGE_VERSION}" "100% tests passed")

file(
  WRITE "${SOURCE}/conanfile.txt"
  "[requires]\ngpustack/${PACKAGE_VERSION}\n[generators]\nCMakeToolchain\nCMakeDeps\n"
)
run("${conan}" install source --no-remote --output-folder generated)
run("${conan}" list "gpustack/*:*" --format=compact)
string(REGEX MATCH "gpustack/[0-9.]+#[0-9a-f]+:[0-9a-f]+" package "${OUTPUT}")
run("${conan}" cache path "${package}")
string(STRIP "${OUTPUT}" folder)
expect_example_runs("${folder}" "-DCMAKE_TOOLCHAIN_FILE=${WORK}/generated/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Release)

# Only Conan's toolchain file leads to that package.
file(WRITE "${WORK}/generated/BesideConfig.cmake" "")
expect_steering(
  "${TEST_CMAKE}" "--toolchain=${folder}/share/gpustack/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release
  "-DGPUSTACK_CHAINLOAD_TOOLCHAIN_FILE=${WORK}/generated/conan_toolchain.cmake"
)
expect_in("${OUTPUT}" "beside 1")
