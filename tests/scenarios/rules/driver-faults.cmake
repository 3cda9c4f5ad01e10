use_toolkit(13.0)
package_project()
set(
  faults
  "INIT 999"
  "INIT 802"
  "INIT 803"
  "INIT 804"
  "INIT 34"
  "FAULT crash"
)
set(
  ids
  init-failed
  init-failed
  mismatch
  mismatch
  stub
  unresponsive
)
set(
  words
  nvidia_uvm
  "Fabric Manager"
  reboot
  reboot
  "grep -vxF"
  crashed
)
foreach(fault id word IN ZIP_LISTS faults ids words)
  string(REPLACE " " ";" fault "${fault}")
  use_driver(580.65.06 13000 GPUS 86 ${fault})
  configure(WARNS -DGPUSTACK_STRICT=ON)
  expect_only(warning driver-${id} "${word}")
  expect_variable(GpuStack_CUDA_ARCHITECTURES "75-real;80-real;90-real;100-real;120")
endforeach()
configure(FAILS -DGPUSTACK_ARCHITECTURES=native)
expect_only(error driver-unresponsive)
