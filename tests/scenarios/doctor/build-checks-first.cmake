use_build_command(tools/make)
expect_refusal(toolkit-not-found "no CUDA toolkit" --driver 580.95 -- make)
expect_in("${FIX}" "'nvidia-cuda-nvcc==13.0.*'" "--target $ENV{HOME}/cuda-13.0 && export CUDAToolkit_ROOT=")

set(cuda "${WORK}/root/usr/local/cuda")
stand_in_toolkit("${cuda}" 13.0 NO_NVCC)
expect_refusal(compiler-not-found "has no nvcc" -- make)
stand_in_compiling_toolkit("${cuda}" 13.0)
expect_build(-- make)

set(ENV{CUDA_HOME} "${WORK}/gone")
expect_refusal(toolkit-not-found "gone (from CUDA_HOME) does not exist" -- make)
expect_equal("${FIX}" "unset CUDA_HOME")
set(ENV{CUDA_PATH} "${WORK}/gone too")
expect_refusal(toolkit-not-found "does not exist" --gpu P100 -- make)
expect_in("${FIX}" "unset CUDA_HOME && unset CUDA_PATH, and install NVIDIA's CUDA toolkit 12.9")
unset(ENV{CUDA_PATH})
unset(ENV{CUDA_HOME})
set(ENV{GPUSTACK_TARGET_GPUS} A1000000)
expect_refusal(architecture-invalid GPUSTACK_TARGET_GPUS -- make)
unset(ENV{GPUSTACK_TARGET_GPUS})

# The toolkit has to serve the GPU and the driver, unless the build is for another machine.
expect_refusal(driver-too-old "too old for CUDA 13.0" --driver 535.104.05 -- make)
expect_in("${FIX}" cuda-toolkit-12-2)
unset(ENV{GPUSTACK_DETECT})
use_driver(580.95.05 13000 GPUS 61)
expect_refusal(gpu-unsupported 6.1 -- make)
expect_build(--gpu A100 -- make)
use_driver(580.95.05 13000 GPUS 61 80)
run("${BUILDER}" build -- make)
expect_in("${OUTPUT}" STARTED "warning[gpu-unsupported]")
set(ENV{GPUSTACK_DETECT} OFF)

# One that comes later in the search may do.
stand_in_compiling_toolkit("${cuda}-12.9" 12.9)
expect_build(--gpu P100 -- make)
expect_exported(CUDACXX "${cuda}-12.9/bin/nvcc")
expect_in("${ERRORS}" "passed over: CUDA 13.0 does not support P100")
file(REMOVE_RECURSE "${cuda}-12.9")

# An nvcc that takes only a compiler called g++-7, which is too old for this machine to have.
file(WRITE "${cuda}/include/crt/host_config.h" "#if __GNUC__ > 7\n")
file(RENAME "${cuda}/bin/nvcc" "${cuda}/bin/willing")
stand_in_script(
  "${cuda}/bin/nvcc"
  "case $* in *g++-7*|--*) exec \"\${0%nvcc}willing\" \"$@\";; esac\necho 'host_config.h: error: unsupported GNU version'\nexit 1"
)
foreach(name IN ITEMS c++ g++)
  stand_in_script("${WORK}/tools/${name}" "echo '#define __GNUC__ 16'"
  )
endforeach()
expect_refusal(host-compiler-unsupported "cannot compile with GNU 16" -- make)
expect_in("${FIX}" "g++ 7 or older")
stand_in_script("${WORK}/tools/g++-7" "echo '#define __GNUC__ 7'"
)
expect_build(-- make)
expect_exported(CUDAHOSTCXX "${WORK}/tools/g++-7")
expect_exported(NVCC_PREPEND_FLAGS "-ccbin ${WORK}/tools/g++-7")
expect_exported(CXX "")

# PyTorch has its own ways to reach a compiler.
stand_in_torch_for_builds(13.0)
file(
  TOUCH
  "${cuda}/include/cublas_v2.h"
  "${cuda}/include/cusparse.h"
  "${cuda}/include/cusolverDn.h"
)
set(ENV{VIRTUAL_ENV} "${WORK}/venv")
stand_in_command("${WORK}/tools/pip")
expect_build(-- pip install .)
expect_exported(CXX "${WORK}/tools/g++-7")
set(ENV{CC} "ccache g++")
expect_refusal(host-compiler-unsupported "PyTorch passes CC to nvcc" -- pip install .)
expect_equal("${FIX}" "unset CC")
set(ENV{CC} g++-7)
expect_build(-- pip install .)
