file(
  WRITE "${SOURCE}/main.c"
  "#include <gpustack/config.h>\nint main(void) { return GPUSTACK_HAVE_CUDA; }\n"
)
write_project(C [[
find_package(GpuStack QUIET OPTIONAL_COMPONENTS CUDNN)
gpustack_enable_cuda(OPTIONAL)
gpustack_select_architectures(SEEN_SELECTED 90a)
try_compile(SEEN_TRIED "${CMAKE_BINARY_DIR}/try" "${CMAKE_SOURCE_DIR}/main.c" LINK_LIBRARIES GpuStack::config)
add_executable(app main.c)
target_link_libraries(app GpuStack::config)
gpustack_install_runtime(DESTINATION lib TARGETS app)
]]
)
function(expect_cpu_build)
  configure(${ARGN})
  expect_variable(GpuStack_CUDA_ENABLED FALSE)
  expect_variable(SEEN_SELECTED "")
  expect_variable(SEEN_TRIED TRUE)
  build()
  run("${BUILD}/app")
endfunction()
expect_cpu_build(-DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF -DCMAKE_MAKE_PROGRAM=/usr/bin/make -DCMAKE_C_COMPILER=/usr/bin/cc)
configure(FAILS -DGPUSTACK_ARCHITECTURES=Ampre)
expect_finding(error architecture-invalid Ampere)
configure(FAILS -UGPUSTACK_ARCHITECTURES "-DCUDAToolkit_ROOT=${WORK}/nowhere")
expect_only(error toolkit-not-found)
stand_in_toolkit("${WORK}/cuda" 13.0 NO_NVCC)
expect_cpu_build("-DCUDAToolkit_ROOT=${WORK}/cuda")
