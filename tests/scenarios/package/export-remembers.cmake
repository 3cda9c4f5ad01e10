use_toolkit(13.0)
stand_in_nccl("${WORK}/built" 2.27.3)
stand_in_nccl("${WORK}/older" 2.20.5)
stand_in_nccl("${WORK}/newer" 2.28.9)
file(WRITE "${SOURCE}/lib.c" "int f(void) { return 0; }\n")
file(
  WRITE "${SOURCE}/ring-config.cmake"
  [[
include("${CMAKE_CURRENT_LIST_DIR}/GpuStackDependency.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ring-targets.cmake")
]]
)
write_project(C [[
find_package(GpuStack OPTIONAL_COMPONENTS NCCL)
add_library(ring lib.c)
target_link_libraries(ring PUBLIC GpuStack::config)
if(GpuStack_NCCL_FOUND)
  target_link_libraries(ring PUBLIC GpuStack::nccl)
endif()
install(TARGETS ring EXPORT ring-targets)
install(EXPORT ring-targets DESTINATION lib/cmake/ring)
install(FILES ring-config.cmake DESTINATION lib/cmake/ring)
gpustack_install_dependency(DESTINATION lib/cmake/ring TARGETS ring)
]]
)
foreach(root IN ITEMS built nowhere)
  configure("-DNCCL_ROOT=${WORK}/${root}")
  build()
  run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/ring-${root}")
endforeach()

file(WRITE "${SOURCE}/main.c" "int f(void);\nint main(void) { return f(); }\n")
write_project(C "find_package(ring REQUIRED)\nadd_executable(app main.c)\ntarget_link_libraries(app ring)")
# With no GpuStack to find, the library's own copy serves. A ready probe only saves the test time.
set(
  user
  "-Dring_ROOT=${WORK}/ring-built"
  -DCMAKE_DISABLE_FIND_PACKAGE_GpuStack=ON
  "-DGPUSTACK_PROBE=${PREFIX}/libexec/gpustack/gpustack-probe"
)
configure(FRESH ${user} "-DNCCL_ROOT=${WORK}/newer")
expect_problems()
build()
run("${BUILD}/app")
configure(FAILS "-DNCCL_ROOT=${WORK}/older")
expect_only(error version-unsatisfied "ring was built with NCCL 2.27.3" 2.20.5)
use_toolkit(12.9)
configure(FAILS -DCMAKE_DISABLE_FIND_PACKAGE_GpuStack=OFF "-DNCCL_ROOT=${WORK}/newer")
expect_finding(error cuda-version-mismatch "ring was built with CUDA 13.0" "CUDA 12.9")

set(ENV{CUDAToolkit_ROOT} "${WORK}/nowhere")
configure(FRESH "-Dring_ROOT=${WORK}/ring-nowhere")
build()
run("${BUILD}/app")
