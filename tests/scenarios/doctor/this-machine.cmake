stand_in_toolkit("${WORK}/root/usr/local/cuda" 13.0)
stand_in_cudnn("${WORK}/root/usr" 9.14.0 LIB lib/${CPU}-linux-gnu)
stand_in_cudnn("${WORK}/root/usr/local/cuda" 9.19.0 LIB lib64)
run_ldconfig()
use_driver(580.65.06 13000 GPUS 86 86 75)
doctor(0)
expect_problems()
expect_in(
  "${OUTPUT}" "No problem found" "2 x " "CUDA toolkit 13.0.1" "libcudnn.so.9.14.0 (for CUDA 13; the loader takes this one, by the loader cache)"
  "libcudnn.so.9.19.0 (for CUDA 13; a build takes this one, from the toolkit)"
)

# The options at the end build for that machine.
string(REGEX MATCH "(-D[^ ]+) (-D[^ ]+)\n$" unused "${OUTPUT}")
set(options ${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
package_project()
configure(${options} "-DCUDAToolkit_ROOT=${WORK}/root/usr/local/cuda")
expect_variable(GpuStack_CUDA_ARCHITECTURES "75-real;86-real")
expect_field("driver version" 580.65.06)
