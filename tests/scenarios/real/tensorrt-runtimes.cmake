# The wheels have no headers, so those are stand-ins.
need_toolchains(wheels-13.0 tensorrt-runtimes)
set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/tensorrt-runtimes")
set(ENV{CUDAToolkit_ROOT} "${TOOLCHAINS}/wheels-13.0")
stand_in_tensorrt_header("${WORK}/headers" 11.1.0)
write_project(CXX [[
find_package(GpuStack REQUIRED TensorRT)
find_package(TensorRT 11.1 REQUIRED COMPONENTS Lean Dispatch)
foreach(target IN ITEMS GpuStack::tensorrt_lean GpuStack::tensorrt_dispatch TensorRT::Lean TensorRT::Dispatch)
  string(REGEX REPLACE ".*::" "" name ${target})
  add_executable(${name} main.cpp)
  target_link_libraries(${name} ${target})
endforeach()
]]
)
file(
  WRITE "${SOURCE}/main.cpp"
  "#include <NvInfer.h>\nextern \"C\" int getInferLibVersion();\n"
  "int main() { return getInferLibVersion() != NV_TENSORRT_MAJOR * 10000 + NV_TENSORRT_MINOR * 100; }\n"
)
configure(-DTensorRT_INCLUDE_DIR=${WORK}/headers -DGPUSTACK_TARGET_GPUS=T4)
expect_problems()
expect_field("libraries 0 version" 11.1.0)
build()
foreach(program IN ITEMS tensorrt_lean tensorrt_dispatch Lean Dispatch)
  run("${BUILD}/${program}")
endforeach()
run(EXIT 1 "${DOCTOR}" "${BUILD}/Dispatch" --gpu V100)
expect_in("${OUTPUT}" "TensorRT 11.1.0 does not support V100")

stand_in_tensorrt_header("${WORK}/headers" 11.4.0)
configure(FAILS)
expect_only(error library-not-found "is version 11.4.0, but" "is 11.1.0")
