use_driver(470.256.02 11040 GPUS 30)
package_project(CUDNN)
foreach(
  cuda
  IN
  ITEMS 9.0 9.2 10.0 10.1 10.2
)
  use_toolkit(${cuda})
  stand_in_cudnn("${WORK}/cuda" 7.6.5 CUDA ${cuda})
  configure()
  expect_variable(GpuStack_CUDA_ARCHITECTURES 30-real)
endforeach()
use_toolkit(8.0)
stand_in_cudnn("${WORK}/cuda" 5.1.10 CUDA 8.0)
stand_in_nccl("${WORK}/cuda" 1.3.4 CUDA 8.0)
package_project(CUDNN NCCL)
configure()
expect_variable(GpuStack_CUDA_ARCHITECTURES 30-real)
expect_variable(GpuStack_NCCL_VERSION 1.3.4)
