# As with cl.exe outside a developer prompt, the compiler works only when the generator calls it.
need_program(cxx g++)
file(
  WRITE "${WORK}/compiler"
  "#!/bin/sh\ncase $* in *' -c unit'*) exit 1 ;; esac\nPATH='$ENV{PATH}' exec '${cxx}' \"$@\"\n"
)
file(CHMOD "${WORK}/compiler" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
use_toolkit(13.0 NO_NVCC)
write_project(CXX [[
add_subdirectory("${GPUSTACK_SOURCE}" gpustack-source)
set(ENV{PATH} "${WORK}/no-other-compiler")
find_package(GpuStack REQUIRED)
]]
)
configure("-DGPUSTACK_SOURCE=${SOURCE_DIR}" "-DCMAKE_CXX_COMPILER=${WORK}/compiler")
expect_variable(GpuStack_CUDA_ROOT "${WORK}/cuda")
file(READ "${BUILD}/gpustack/probe/build/build.log" log)
expect_in("${log}" "result: 1" try_compile)
