need_real_stack()
write_project(CXX [[
find_package(GpuStack REQUIRED COMPONENTS CUDNN)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE GpuStack::cudnn)
set_property(TARGET app PROPERTY INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS app)
gpustack_install_runtime(DESTINATION lib)
]]
)
file(
  WRITE "${SOURCE}/main.cpp"
  "#include <cudnn.h>\nint main() { cudnnTensorDescriptor_t d; return cudnnCreateTensorDescriptor(&d); }\n"
)
configure()
build()
run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/app")
file(GLOB late "${WORK}/app/lib/libcublasLt.so.*")
expect_in("${late}" libcublasLt.so.)
expect_exists("${late}")
expect_absent("${WORK}/app/lib/libcuda.so.1")
set(ENV{LD_DEBUG} libs)
run("${WORK}/app/bin/app")
unset(ENV{LD_DEBUG})
expect_in("${OUTPUT}" "calling init: ${WORK}/app/bin/../lib/libcudnn_ops")
string(REGEX MATCHALL "calling init: [^\n]*/lib(cu|nv)[^\n]*" loaded "${OUTPUT}")
list(FILTER loaded EXCLUDE REGEX "/app/bin/|/libcuda\\.so|/libnvidia-")
expect_equal("${loaded}" "")
file(REMOVE_RECURSE "${WORK}/app")
