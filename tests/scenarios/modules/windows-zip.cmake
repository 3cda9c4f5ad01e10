stand_in_cudnn_header("${WORK}/zip/include" 8.9.7)
file(WRITE "${WORK}/zip/lib/x64/cudnn.lib" "")
file(WRITE "${WORK}/zip/bin/cudnn64_8.dll" "")
write_project(NONE [[
find_package(CUDNN REQUIRED)
get_property(SEEN_DLL TARGET CUDNN::cudnn PROPERTY IMPORTED_LOCATION)
get_property(SEEN_IMPORT TARGET CUDNN::cudnn PROPERTY IMPORTED_IMPLIB)
]]
)
configure(-DCMAKE_SYSTEM_NAME=Windows -DCUDNN_ROOT=${WORK}/zip)
expect_variable(SEEN_DLL "${WORK}/zip/bin/cudnn64_8.dll")
expect_variable(SEEN_IMPORT "${WORK}/zip/lib/x64/cudnn.lib")
