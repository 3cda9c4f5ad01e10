# The generator cannot run here, so the project sets the variables that it would.
stand_in_toolkit("${WORK}/v12.4" 12.4)
stand_in_toolkit("${WORK}/v13.0" 13.0)
set(ENV{CUDA_PATH_V12_4} "${WORK}/v12.4")
set(ENV{CUDA_PATH} "${WORK}/v13.0")
write_project(NONE [[
set(CMAKE_GENERATOR "Visual Studio 17 2022")
find_package(GpuStack REQUIRED)
if(ENABLE)
  gpustack_enable_cuda()
endif()
]]
)
configure(-DCMAKE_VS_PLATFORM_TOOLSET_CUDA=12.4 "-DCMAKE_CUDA_COMPILER=${WORK}/v13.0/bin/nvcc")
expect_field("toolkit root" "${WORK}/v12.4")
expect_not_in("${OUTPUT}" "Host compiler")
configure(FAILS -DENABLE=ON "-DCUDAToolkit_ROOT=${WORK}/v13.0")
expect_only(error toolkit-mixed "Visual Studio compiles with CUDA 12.4" "cuda=${WORK}/v13.0")
configure(FRESH "-DCMAKE_VS_PLATFORM_TOOLSET_CUDA_CUSTOM_DIR=${WORK}/v12.4/")
expect_field("toolkit root" "${WORK}/v12.4")
configure(FRESH FAILS -DENABLE=ON)
expect_only(error compiler-not-found "no CUDA integration")
expect_in("${OUTPUT}" "No CUDA toolset found")

# CUDA 12.3 takes MSVC up to 19.39.
stand_in_toolkit("${WORK}/v12.3" 12.3)
file(WRITE "${WORK}/v12.3/include/crt/host_config.h" "#if _MSC_VER < 1910 || _MSC_VER >= 1940\n")
set(ENV{CUDA_PATH_V12_3} "${WORK}/v12.3")
set(ENV{CUDA_PATH} "${WORK}/v12.3")
file(MAKE_DIRECTORY "${WORK}/studio/VC/Tools/MSVC/14.44.35207")
write_project(NONE [[
set(CMAKE_GENERATOR "Visual Studio 17 2022")
set(CMAKE_GENERATOR_INSTANCE "${WORK}/studio")
find_package(GpuStack REQUIRED)
if(ENABLE)
  gpustack_enable_cuda()
endif()
]]
)
set(integrated -DCMAKE_VS_PLATFORM_TOOLSET_CUDA=12.3)
configure(FRESH FAILS -DENABLE=ON ${integrated} -DMSVC_VERSION=1944)
expect_only(error host-compiler-unsupported "MSVC 19.44" "install MSVC 19.10 to 19.39")
foreach(tools IN ITEMS 14.29.30133 14.39.33519)
  file(MAKE_DIRECTORY "${WORK}/studio/VC/Tools/MSVC/${tools}")
endforeach()
configure(FRESH FAILS -DENABLE=ON ${integrated} -DMSVC_VERSION=1944)
expect_only(error host-compiler-unsupported [[-T "v143,version=14.39.33519,cuda=12.3"]])
file(MAKE_DIRECTORY "${WORK}/v12.3/extras/visual_studio_integration")
configure(FRESH FAILS -DENABLE=ON -DMSVC_VERSION=1944)
expect_finding(error compiler-not-found "-T \"v143,version=14.39.33519,cuda=${WORK}/v12.3\"")

foreach(
  healthy
  IN
  ITEMS "-DMSVC_VERSION=1939" "-DMSVC_VERSION=1940;-DCMAKE_CUDA_FLAGS=-allow-unsupported-compiler"
)
  configure(FRESH ${integrated} ${healthy})
  expect_not_in("${REPORT}" host-compiler-unsupported)
endforeach()
# That flag does not switch off the check in Microsoft's own headers.
configure(FRESH FAILS -DENABLE=ON ${integrated} -DMSVC_VERSION=1944 -DCMAKE_CUDA_FLAGS=-allow-unsupported-compiler)
expect_only(error host-compiler-unsupported "needs a newer CUDA: 12.4")
