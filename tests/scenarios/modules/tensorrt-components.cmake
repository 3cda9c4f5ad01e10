stand_in_tensorrt("${WORK}/bare" 8.6.1)
file(REMOVE "${WORK}/bare/lib/libnvonnxparser.so" "${WORK}/bare/lib/libnvonnxparser.so.8")
stand_in_tensorrt("${WORK}/whole" 6.0.1)
write_project(NONE [[
find_package(TensorRT REQUIRED COMPONENTS OnnxParser Plugin)
get_property(SEEN_PARSER TARGET TensorRT::OnnxParser PROPERTY IMPORTED_LOCATION)
]]
)
configure("-DCMAKE_PREFIX_PATH=${WORK}/bare;${WORK}/whole")
expect_variable(TensorRT_VERSION 6.0.1)
expect_variable(TensorRT_Plugin_FOUND TRUE)
expect_variable(SEEN_PARSER "${WORK}/whole/lib/libnvonnxparser.so")
configure(FAILS -DTensorRT_ROOT=${WORK}/bare)
expect_in("${OUTPUT}" "has no nvonnxparser library")
