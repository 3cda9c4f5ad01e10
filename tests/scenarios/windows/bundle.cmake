# A cross build with MinGW, which links cuDNN's DLL itself.
need_toolchains(windows-cudnn)
use_wine()
set(wheels "${TOOLCHAINS}/windows-cudnn/foreign")
file(
  WRITE "${SOURCE}/main.c"
  "#include <stddef.h>\nsize_t cudnnGetVersion(void);\nint main(void) { return cudnnGetVersion() / 100 % 100; }\n"
)
write_project(C [[
find_package(GpuStack REQUIRED COMPONENTS CUDNN)
add_executable(app main.c)
target_link_libraries(app PRIVATE GpuStack::cudnn)
install(TARGETS app DESTINATION tools)
gpustack_install_runtime(DESTINATION lib TARGETS app TARGETS_DESTINATION tools)
]]
)
configure(
  "-DCMAKE_TOOLCHAIN_FILE=${SOURCE_DIR}/ci/cells/mingw.cmake" "-DCUDAToolkit_ROOT=${wheels}" "-DCUDNN_ROOT=${wheels}"
)
build()
run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/app")
foreach(name IN ITEMS cudnn64_9 cudnn_graph64_9 cudnn_ops64_9 cublasLt64_12)
  expect_exists("${WORK}/app/tools/${name}.dll")
endforeach()
run(EXIT 10 wine "${WORK}/app/tools/app.exe")
file(REMOVE_RECURSE "${WORK}/app")
