use_toolkit(13.0)
stand_in_nccl("${WORK}/new" 2.28.9 CUDA 13.0)
stand_in_nccl("${WORK}/old" 2.27.3 CUDA 13.0)
stand_in_library("${WORK}/cuda12" cudart 12.4.1)
stand_in_library("${WORK}/other" other 1 LINK "${WORK}/cuda12/libcudart.so" "-Wl,-rpath,${WORK}/cuda12")
file(WRITE "${SOURCE}/main.c" "int main(void) { return 0; }\n")
file(WRITE "${SOURCE}/plugin.c" "void of_the_host(void); void f(void) { of_the_host(); }\n")
file(
  WRITE "${SOURCE}/module.c"
  "void PyErr_Clear(void), CALLED(void); void PyInit_module(void) { CALLED(); }\n"
)
write_project(C [[
find_package(GpuStack REQUIRED NCCL)
add_link_options(LINKER:--no-as-needed)
foreach(name IN ITEMS app twin)
  add_executable(${name} main.c)
  target_link_libraries(${name} "$<1:${LINKED}>")
endforeach()
foreach(name IN ITEMS plugin module)
  add_library(${name} MODULE ${name}.c)
  target_link_libraries(${name} GpuStack::nccl)
endforeach()
set_target_properties(module PROPERTIES PREFIX "" COMPILE_DEFINITIONS CALLED=${CALLED})
]]
)
configure(-DNCCL_ROOT=${WORK}/new -DLINKED=GpuStack::nccl -DCALLED=PyErr_Clear)
verify()
expect_field(verdict ok)

# The builder's shell is not the user's.
set(ENV{LD_LIBRARY_PATH} "${WORK}/old/lib")
verify(WARNS --clean-first)
expect_finding(warning library-shadowed LD_LIBRARY_PATH)
unset(ENV{LD_LIBRARY_PATH})

configure(-DCALLED=forgotten)
verify(WARNS)
expect_only(warning symbol-missing module.so forgotten)
configure(-DGPUSTACK_STRICT=ON)
verify(FAILS)

configure(-DGPUSTACK_STRICT=OFF -DCALLED=PyErr_Clear -DLINKED=${WORK}/old/lib/libnccl.so)
verify(FAILS)
expect_only(error header-library-mismatch "app loads NCCL 2.27.3" 2.28.9 twin)
set(ENV{LD_LIBRARY_PATH} "${WORK}/new/lib")
verify(WARNS)
unset(ENV{LD_LIBRARY_PATH})

configure(-DLINKED=${WORK}/other/libother.so)
verify(FAILS)
expect_only(error toolkit-mixed libcudart.so.12 libother.so.1)

# Such a file is not meant to load where it lies, but it still names what it needs.
configure(-DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DLINKED=${WORK}/old/lib/libnccl.so)
verify()
expect_in("${REPORT}" "no run path")
configure(-DLINKED=${WORK}/cuda12/libcudart.so)
verify(FAILS)
expect_only(error toolkit-mixed libcudart.so.12)
