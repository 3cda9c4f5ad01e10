need_toolchains(vcpkg wheels-13.0)
# A root of its own keeps the cache's copy clean.
set(shared "${TOOLCHAINS}/vcpkg/share/vcpkg")
file(
  COPY
    "${shared}/scripts"
    "${shared}/triplets"
    "${shared}/LICENSE.txt"
    "${TOOLCHAINS}/vcpkg/bin/vcpkg"
  DESTINATION "${WORK}/vcpkg"
)
file(COPY "${shared}/ports/vcpkg-cmake" DESTINATION "${WORK}/vcpkg/ports")
file(TOUCH "${WORK}/vcpkg/.vcpkg-root")
make_link("${TOOLCHAINS}/vcpkg/lib" "${WORK}/lib")
set(ENV{VCPKG_ROOT} "${WORK}/vcpkg")
set(ENV{VCPKG_FORCE_SYSTEM_BINARIES} 1)
set(ENV{VCPKG_DISABLE_METRICS} 1)
set(toolchain "-DCMAKE_TOOLCHAIN_FILE=${WORK}/vcpkg/scripts/buildsystems/vcpkg.cmake")
set(ports "${SOURCE_DIR}/packaging/vcpkg")

run(vcpkg/vcpkg install gpustack "--overlay-ports=${ports}" --no-downloads --binarysource=clear)
expect_not_in("${OUTPUT}" warning)
run(vcpkg/installed/x64-linux/tools/gpustack/gpustack-doctor --version)
expect_example_runs("${WORK}/vcpkg/installed" "${toolchain}")

# Only vcpkg's toolchain file leads to that package.
file(WRITE "${WORK}/vcpkg/installed/x64-linux/share/beside/BesideConfig.cmake" "")
set(ENV{CMAKE_TOOLCHAIN_FILE} "${WORK}/vcpkg/scripts/buildsystems/vcpkg.cmake")
expect_steering(vcpkg/installed/x64-linux/tools/gpustack/gpustack-doctor build -- "${TEST_CMAKE}")
expect_in("${OUTPUT}" "beside 1")
unset(ENV{CMAKE_TOOLCHAIN_FILE})

file(WRITE "${SOURCE}/vcpkg.json" [[{"dependencies": ["gpustack"]}]])
set(ENV{VCPKG_BINARY_SOURCES} clear)
expect_example_runs("${BUILD}/vcpkg_installed" "${toolchain}" "-DVCPKG_OVERLAY_PORTS=${ports}" -DVCPKG_INSTALL_OPTIONS=--no-downloads)
