need_program(GIT git)
use_toolkit(13.0)
file(
  COPY
    "${SOURCE_DIR}/CMakeLists.txt"
    "${SOURCE_DIR}/cmake"
    "${SOURCE_DIR}/data"
    "${SOURCE_DIR}/src"
    "${SOURCE_DIR}/packaging"
  DESTINATION "${WORK}/origin"
)
foreach(command IN ITEMS "init;-b;main" "add;." "commit;-m;test")
  run("${GIT}" -C origin -c user.name=test -c user.email=test@localhost ${command})
endforeach()
write_project(NONE [[
include(FetchContent)
FetchContent_Declare(GpuStack GIT_REPOSITORY file://${WORK}/origin GIT_TAG main ${OVERRIDE})
if(NOT OVERRIDE)
  FetchContent_MakeAvailable(GpuStack)
endif()
find_package(GpuStack 0.1 REQUIRED)
]]
)
configure()
expect_variable(GpuStack_MODULE_DIR "${BUILD}/_deps/gpustack-src/cmake/modules")
run("${TEST_CMAKE}" --version)
if(NOT OUTPUT MATCHES "version 3\\.2[0-3]\\.")
  configure(FRESH -DOVERRIDE=OVERRIDE_FIND_PACKAGE)
  expect_variable(GpuStack_CUDA_VERSION 13.0.1)
  configure()
  expect_variable(GpuStack_MODULE_DIR "${BUILD}/_deps/gpustack-src/cmake/modules")
endif()
