stand_in_cudnn("${WORK}/cudnn" 9.3.0)
write_project(NONE [[
add_subdirectory(a one)
add_subdirectory(a two)
find_package(CUDNN REQUIRED)
find_package(CUDNN 9 REQUIRED)
add_subdirectory(a three)
]]
)
file(
  WRITE "${SOURCE}/a/CMakeLists.txt"
  "find_package(CUDNN REQUIRED)\nget_target_property(type CUDNN::cudnn_ops TYPE)"
)
configure(-DCMAKE_PREFIX_PATH=${WORK}/cudnn)
expect_variable(CUDNN_VERSION 9.3.0)
