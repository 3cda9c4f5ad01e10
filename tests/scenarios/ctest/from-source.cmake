include("${CMAKE_CURRENT_LIST_DIR}/support/gpu_tests.cmake")

# The machine that tests has the build tree alone.
file(
  COPY
    "${SOURCE_DIR}/CMakeLists.txt"
    "${SOURCE_DIR}/cmake"
    "${SOURCE_DIR}/data"
    "${SOURCE_DIR}/src"
    "${SOURCE_DIR}/packaging"
  DESTINATION "${SOURCE}/GpuStack"
)
write_project(CXX [[
add_subdirectory(GpuStack)
find_package(GpuStack REQUIRED)
gpustack_add_test(NAME one COMMAND "${WORK}/record" one 100)
enable_testing()
]]
)
configure()
file(REMOVE_RECURSE "${SOURCE}" "${BUILD}/gpustack/probe")
use_driver(580.65.06 13000 GPUS 90)
ctest(0)
expect_given(one 0)
