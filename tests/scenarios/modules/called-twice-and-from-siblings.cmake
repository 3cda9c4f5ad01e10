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

stand_in_cudnn("${WORK}/newer" 9.19.0)
write_project(NONE "find_package(CUDNN)\nfind_package(CUDNN 9.10 REQUIRED)")
configure(FAILS "-DCMAKE_PREFIX_PATH=${WORK}/cudnn;${WORK}/newer")
expect_in("${OUTPUT}" "an earlier find_package(CUDNN)" "in the first call")
write_project(NONE "find_package(CUDNN 9.10)\nfind_package(CUDNN REQUIRED)")
configure()
expect_variable(CUDNN_VERSION 9.19.0)
