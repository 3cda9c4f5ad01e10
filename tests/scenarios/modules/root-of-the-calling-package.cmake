stand_in_nccl("${WORK}/outer" 2.20.5)
stand_in_nccl("${WORK}/prefix" 2.18.1)
file(
  WRITE "${SOURCE}/FindOuter.cmake"
  "find_package(NCCL REQUIRED)\nset(SEEN_INSIDE \${NCCL_VERSION})"
)
write_project(NONE [[
list(APPEND CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR})
find_package(Outer)
unset(NCCL_INCLUDE_DIR)
unset(NCCL_LIBRARY)
find_package(NCCL REQUIRED)
]]
)
configure(-DOuter_ROOT=${WORK}/outer -DCMAKE_PREFIX_PATH=${WORK}/prefix)
expect_variable(SEEN_INSIDE 2.20.5)
expect_variable(NCCL_VERSION 2.18.1)
configure(-DCMAKE_FIND_USE_PACKAGE_ROOT_PATH=OFF)
expect_variable(SEEN_INSIDE 2.18.1)
