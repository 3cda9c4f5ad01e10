stand_in_cudnn("${WORK}/archive" 9.0.0)
write_project(C [[
find_package(CUDNN REQUIRED)
foreach(name IN ITEMS CUDNN::cudnn CuDNN::CuDNN CUDNN::cudnn_all)
  string(REPLACE "::" "-" program ${name})
  add_executable(${program} main.c)
  target_link_libraries(${program} ${name})
endforeach()
get_property(SEEN_GRAPH TARGET CUDNN::cudnn_graph PROPERTY IMPORTED_LOCATION)
]]
)
file(
  WRITE "${SOURCE}/main.c"
  "#include <cudnn.h>\n#include <stdio.h>\nint main(void) { puts(stand_in_cudnn()); }"
)
configure(-DCUDNN_ROOT=${WORK}/archive)
expect_variable(CUDNN_VERSION 9.0.0)
expect_variable(CUDNN_VERSION_MINOR 0)
expect_variable(SEEN_GRAPH "${WORK}/archive/lib/libcudnn_graph.so")
build()
foreach(program IN ITEMS CUDNN-cudnn CuDNN-CuDNN CUDNN-cudnn_all)
  run("${BUILD}/${program}")
  expect_equal("${OUTPUT}" "9.0.0\n")
endforeach()
