use_toolkit(13.0)
package_project(CUDN)
configure(FAILS)
expect_only(error option-invalid "did you mean CUDNN?")
expect_not_in("${OUTPUT}" "Call Stack")
package_project()
foreach(
  option
  IN
  ITEMS
    REQUIRE_CUDA=twelve
    REQUIRE_CUDA=13...12
    REQUIRE_CAPABILITY=new
    TARGET_DRIVER=12.2
    ALLOW=driver-stubb
)
  configure(FRESH FAILS -DGPUSTACK_${option})
  expect_only(error option-invalid)
endforeach()
foreach(
  name
  IN
  ITEMS GPUSTACK_ARCHITECTURE GpuStack_ARCHITECTURES GPUSTACK_CUDA_ARCHITECTURES GPUSTACK_ARCH
)
  configure(FRESH WARNS -D${name}=80 -DGPUSTACK_SOMETHING_OF_MINE=1)
  expect_only(warning option-invalid "write -DGPUSTACK_ARCHITECTURES,")
endforeach()
