use_toolkit(12.9)
stand_in_cudnn("${WORK}/cuda" 9.11.0 CUDA 12.9) # It holds sm_70 code, which proves nothing.
package_project(CUDNN)
configure(FAILS -DGPUSTACK_TARGET_GPUS=V100)
expect_only(error gpu-unsupported "use cuDNN 9.10, the last")
