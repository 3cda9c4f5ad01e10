need_real_stack()
write_project(CXX [[
find_package(GpuStack REQUIRED COMPONENTS CUDNN)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE GpuStack::cudnn ${CMAKE_DL_LIBS})
set_property(TARGET app PROPERTY INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS app)
gpustack_install_runtime(DESTINATION lib)
]]
)
file(
  WRITE "${SOURCE}/main.cpp"
  [[
#include <cudnn.h>
#include <dlfcn.h>
// With no GPU, cuDNN opens few of its files, so the program opens the rest as cuDNN would.
int main(int argc, char** argv) {
  cudnnTensorDescriptor_t tensor;
  int failures = cudnnCreateTensorDescriptor(&tensor);
  for (int i = 1; i < argc; ++i) failures += dlopen(argv[i], RTLD_NOW) == nullptr;
  return failures;
}
]]
)
configure()
build()
run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/app")
expect_absent("${WORK}/app/lib/libcuda.so.1")

# What must be there is read from NVIDIA's own files: the parts, and the names that they hold.
file(GLOB parts "${REAL_CUDNN}/lib*/libcudnn_*.so.?" "${REAL_CUDNN}/lib/*/libcudnn_*.so.?")
run(grep -aohE "lib(cublasLt|nvrtc)\\.so" ${parts})
string(REGEX MATCHALL "[^\n]+" names "${OUTPUT}")
list(TRANSFORM names APPEND ".${REAL_CUDA_MAJOR}")
list(TRANSFORM parts REPLACE ".*/" "")
list(APPEND names ${parts})
list(REMOVE_DUPLICATES names)
expect_in("${names}" libcublasLt.so. libcudnn_ops)

set(ENV{LD_DEBUG} libs)
run("${WORK}/app/bin/app" ${names})
unset(ENV{LD_DEBUG})
foreach(name IN LISTS names)
  expect_in("${OUTPUT}" "calling init: ${WORK}/app/bin/../lib/${name}")
endforeach()
string(REGEX MATCHALL "calling init: [^\n]*/lib(cu|nv)[^\n]*" loaded "${OUTPUT}")
list(FILTER loaded EXCLUDE REGEX "/app/bin/|/libcuda\\.so|/libnvidia-")
expect_equal("${loaded}" "")
file(REMOVE_RECURSE "${WORK}/app")
