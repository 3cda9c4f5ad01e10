use_toolkit(13.0)
stand_in_cudnn("${WORK}/cuda" 9.19.0)
file(
  WRITE "${SOURCE}/cmake/FindCUDNN.cmake"
  [[
set(SEEN_BEFORE "${CUDNN_FOUND}${CUDNN_LIBRARY}${CUDNN_VERSION}")
add_library(CUDNN::cudnn INTERFACE IMPORTED)
set(CUDNN_FOUND "by the project")
]]
)
write_project(NONE [[
set(CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR}/cmake)
find_package(GpuStack REQUIRED CUDNN)
find_package(CUDNN)
]]
)
configure()
expect_variable(GpuStack_CUDNN_VERSION 9.19.0)
expect_variable(SEEN_BEFORE "")
expect_variable(CUDNN_FOUND "by the project")
