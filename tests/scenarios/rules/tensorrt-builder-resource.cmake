use_toolkit(12.9)
set(lib "${WORK}/trt/lib")
stand_in_tensorrt_header("${WORK}/trt/include" 10.7.0)
stand_in_library(
  "${lib}" nvinfer 10.7.0 WHEEL PTX 8.5 CODE sm_80 compute_80 SOURCE "int getInferLibVersion(void) { return 100700; }"
  LINK -O2 "-Wl,-rpath,$ORIGIN"
)
write_project(NONE "find_package(GpuStack REQUIRED TensorRT)\ngpustack_install_runtime(DESTINATION lib)")
configure(WARNS -DTensorRT_ROOT=${WORK}/trt)
expect_only(warning library-not-loadable "libnvinfer_builder_resource.so.10.7.0 to build an engine")
stand_in_binary("${lib}/libnvinfer_builder_resource.so.10.7.0" SONAME do_not_link_against_nvinfer_builder_resource)
configure()
run("${TEST_CMAKE}" --install "${BUILD}" --prefix installed)
expect_exists("${WORK}/installed/lib/libnvinfer_builder_resource.so.10.7.0")

configure(FAILS "-DGPUSTACK_TARGET_GPUS=RTX 5090")
expect_only(error gpu-unsupported "TensorRT 10.7.0" "use TensorRT 10.8 or newer")
configure("-DGPUSTACK_TARGET_GPUS=RTX 4090")
