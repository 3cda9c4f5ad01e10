# Targets with no other CUDA code, which share one file.
include("${SOURCE_DIR}/tests/scenarios/check/support/program.cmake")

need_real_stack()
if(REAL_CUDA_MAJOR LESS 12)
  skip("sm_90a needs CUDA 12")
endif()
file(COPY "${SOURCE_DIR}/tests/harness/check_program.c" DESTINATION "${SOURCE}")
file(
  WRITE "${SOURCE}/kernel.cu"
  "static __global__ void kernel() {}\nstatic auto* used = kernel;\n"
)
write_project("C CXX" [[
find_package(GpuStack REQUIRED)
gpustack_enable_cuda()
add_custom_command(
  OUTPUT made.cu
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_SOURCE_DIR}/kernel.cu" made.cu
)
add_executable(app check_program.c)
target_link_libraries(app PRIVATE GpuStack::check)
gpustack_target_sources(app ARCHITECTURES 9.0a SOURCES kernel.cu)
add_library(plugin MODULE)
gpustack_target_sources(plugin ARCHITECTURES 8.6 SOURCES kernel.cu)
gpustack_target_sources(plugin ARCHITECTURES 8.9+PTX SOURCES kernel.cu)
add_library(usual MODULE kernel.cu made.cu)
gpustack_target_sources(usual ARCHITECTURES 8.9 SOURCES check_program.c)
target_link_libraries(usual PRIVATE GpuStack::check)
gpustack_install_dependency(DESTINATION picked TARGETS plugin)
gpustack_install_dependency(DESTINATION usual TARGETS usual)
]]
)
configure(-GNinja -DGPUSTACK_TARGET_GPUS=A100,H100)
verify()
expect_field(verdict ok)
foreach(case IN ITEMS "app:sm_90a" "libplugin.so:sm_86 sm_89 compute_89" "libusual.so:sm_80 sm_90")
  string(REGEX MATCH "(.*):(.*)" unused "${case}")
  set(code "${CMAKE_MATCH_2}")
  run("${DOCTOR}" "${BUILD}/${CMAKE_MATCH_1}" --gpu H100)
  string(REGEX MATCH "GPU code +([a-z0-9_ ]*[a-z0-9])" unused "${OUTPUT}")
  expect_equal("${CMAKE_MATCH_1}" "${code}")
endforeach()
# The users of a library must stay within its architectures, but not within the picked ones.
run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/installed")
file(READ "${WORK}/installed/usual/GpuStackDependency.cmake" recorded)
expect_in("${recorded}" 80-real)
file(READ "${WORK}/installed/picked/GpuStackDependency.cmake" recorded)
expect_not_in("${recorded}" 80-real)
use_driver(700.1 15000 GPUS 80)
run("${BUILD}/app")
configure()
build()
expect_not_in("${OUTPUT}" Building)
