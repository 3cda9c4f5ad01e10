use_build_command(tools/make venv/bin/pip)
file(WRITE "${WORK}/venv/pyvenv.cfg" "")
set(cuda "${WORK}/root/usr/local/cuda")
stand_in_compiling_toolkit("${cuda}" 13.0)
stand_in_cudnn_wheel(9.19.0 13.0)

# The environment is the command's, though it is not active.
expect_build(--gpu A100 --gpu "RTX 4090" --driver 580.95 -- venv/bin/pip install .)
expect_in("${ERRORS}" "CUDA toolkit 13.0.1" "cuDNN 9.19.0" "the command's environment" "80-real;89-real")
expect_exported(CMAKE_TOOLCHAIN_FILE "${TOOLCHAIN}")
expect_exported(GPUSTACK_TARGET_GPUS "A100;RTX 4090")
expect_exported(GPUSTACK_TARGET_DRIVER 580.95)
expect_exported(CUDACXX "${cuda}/bin/nvcc")
expect_exported(TORCH_CUDA_ARCH_LIST "8.0;8.9")
expect_exported(CMAKE_PREFIX_PATH "${SITE}/nvidia/cudnn")
expect_exported(LD_RUN_PATH "${SITE}/nvidia/cudnn/lib:${cuda}/lib64")
expect_exported(LDFLAGS "-Xlinker -rpath=${SITE}/nvidia/cudnn/lib:${cuda}/lib64")
foreach(
  name
  IN
  ITEMS VIRTUAL_ENV CUDAARCHS CUDAHOSTCXX CXX LD_LIBRARY_PATH
)
  expect_exported(${name} "")
endforeach()
exported(prefix CUDA_HOME)
expect_exported(CUDA_PATH "${prefix}")
expect_exported(CUDAPATH "${prefix}")
expect_exported(PATH "${prefix}/bin:$ENV{PATH}")
expect_exists("${prefix}/lib64/libcudnn.so" "${prefix}/include/cudnn.h")

expect_build(-- make)
expect_not_in("${OUTPUT}" cuDNN)
expect_exported(LDFLAGS "")

# The nvcc on PATH mends what a Makefile hard-codes.
run("${BUILDER}" build --gpu A100 -- nvcc -arch=sm_35 -c "a b.cu")
file(READ "${cuda}/bin/nvcc.arguments" arguments)
expect_in("${arguments}" "-c a b.cu" "code=sm_80" "-ccbin /usr/bin/c++")
expect_not_in("${arguments}" sm_35)

# A build inside a build takes our variables for no choice of the user's.
expect_build(-- "${BUILDER}" build -- make)
expect_exported(GPUSTACK_CHAINLOAD_TOOLCHAIN_FILE "")
expect_not_in("${ERRORS}" "from CUDA_HOME")

# The status passes through, a failure is explained, and no temporary file stays.
file(MAKE_DIRECTORY "${WORK}/tmp")
set(ENV{TMPDIR} "${WORK}/tmp")
run(EXIT 7 "${BUILDER}" build -- sh -c "echo 'no kernel image is available for execution on the device' && exit 7")
expect_in("${ERRORS}" gpu-not-covered)
file(GLOB left "${WORK}/tmp/*")
expect_equal("left:${left}" "left:")
# What the command was given is not said to be missing.
foreach(
  line
  IN
  ITEMS
    "sh: 1: /bin/nvcc: not found"
    "a.c:1:10: fatal error: cuda_runtime_api.h: No such file or directory"
)
  run(EXIT 1 "${BUILDER}" build -- sh -c "echo '${line}' && false")
  expect_in("${ERRORS}" "is in the stack, but the project looks")
endforeach()
run(EXIT 1 "${BUILDER}" build -- sh -c "echo 'a.c:1:10: fatal error: cufft.h: No such file or directory' && false")
expect_in("${ERRORS}" "only partly installed")
# With no cache to write to, the links last as long as the command.
set(ENV{XDG_CACHE_HOME} "${WORK}/tools/make")
expect_build(-- make -DPATH=/nowhere)
exported(prefix CUDA_HOME)
expect_in("${prefix}" "${WORK}/tmp/")
expect_absent("${prefix}")
expect_exported(PATH "${prefix}/bin:$ENV{PATH}")
unset(ENV{XDG_CACHE_HOME})
set(ENV{TMPDIR} "${WORK}/absent")
run(EXIT 1 "${BUILDER}" build -- make)
expect_in("${ERRORS}" "cannot make a temporary directory")
unset(ENV{TMPDIR})

# What the user has set wins.
stand_in_compiling_toolkit("${WORK}/mine" 13.2)
set(ENV{CUDA_HOME} "${WORK}/mine")
set(ENV{TORCH_CUDA_ARCH_LIST} 7.5)
set(ENV{CMAKE_TOOLCHAIN_FILE} "/my $(files)/vcpkg.cmake")
set(ENV{LD_RUN_PATH} /mine)
expect_build(--gpu A100 -- make)
expect_exported(CUDA_HOME "${WORK}/mine")
expect_exported(CUDACXX "${WORK}/mine/bin/nvcc")
expect_exported(TORCH_CUDA_ARCH_LIST 7.5)
expect_exported(GPUSTACK_CHAINLOAD_TOOLCHAIN_FILE "/my $(files)/vcpkg.cmake")
expect_exported(LD_RUN_PATH "/mine:${WORK}/mine/lib64")
unset(ENV{CUDA_HOME})
expect_build(-- venv/bin/pip install . "-Ccmake.define.CUDAToolkit_ROOT=${WORK}/mine")
expect_exported(CUDACXX "${WORK}/mine/bin/nvcc")

run(EXIT 2 "${BUILDER}" build --gpu A100)
expect_in("${ERRORS}" "build needs a command")
# A directory of that name can still be examined.
file(MAKE_DIRECTORY "${WORK}/build")
run(EXIT 1 "${BUILDER}" build --strict)
expect_not_in("${OUTPUT}" "building with")
