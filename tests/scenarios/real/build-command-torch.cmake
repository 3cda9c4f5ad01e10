# Projects that have never heard of GpuStack, on a machine of wheels alone.
need_toolchains(torch-2.16 wheels-all cuobjdump)
set(hidden "${SOURCE_DIR}/ci/cells/without-cuda")
execute_process(COMMAND "${hidden}" true RESULT_VARIABLE result)
if(NOT result EQUAL 0)
  skip("this machine's own CUDA cannot be hidden")
endif()
set(python "${TOOLCHAINS}/torch-2.16/bin/python")
set(ENV{PYTHONDONTWRITEBYTECODE} 1)
set(
  build
  "${hidden}"
  "${DOCTOR}"
  build
  --gpu
  A100
  --
)
set(
  install
  "${python}"
  -m
  pip
  install
  --no-build-isolation
  --no-deps
  --no-index
  --target
  site
  ./extension
)

file(
  WRITE "${WORK}/extension/setup.py"
  [[
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension
setup(name="twice", ext_modules=[CUDAExtension("twice", ["twice.cu"])], cmdclass={"build_ext": BuildExtension})
]]
)
file(
  WRITE "${WORK}/extension/twice.cu"
  [[
#include <Python.h>
#include <ATen/core/Tensor.h>
#include <ATen/cuda/CUDAContextLight.h>
#include <torch/library.h>
__global__ void kernel(float* x) { x[blockIdx.x] *= 2; }
at::Tensor twice(const at::Tensor& x) {
  if (!x.is_cuda()) return x.mul(2);
  at::Tensor y = x.clone();
  kernel<<<y.numel(), 1>>>(y.data_ptr<float>());
  return y;
}
TORCH_LIBRARY(example, m) { m.def("twice", twice); }
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "twice"};
PyMODINIT_FUNC PyInit_twice() { return PyModule_Create(&module); }
]]
)
# PyTorch brings no compiler.
run(EXIT 1 ${build} ${install})
expect_in("${OUTPUT}" "was not started" "${python} -m pip install 'nvidia-cuda-nvcc==13.2.*'")

set(ENV{CUDAToolkit_ROOT} "${TOOLCHAINS}/wheels-all")
run(${build} ${install})
expect_in("${OUTPUT}" "for PyTorch 2.16.0")
file(GLOB module "${WORK}/site/twice*.so")
expect_machine_code("${module}" sm_80)

# One program is linked by nvcc and one by the C++ compiler. CUDA 13 has no sm_50.
file(
  WRITE "${WORK}/plain/Makefile"
  [[
CUDA_HOME ?= /usr/local/cuda
LIBS = -lcudnn -lcublas
all: by-nvcc by-cxx
main.o: main.cu ; nvcc -arch=sm_50 -c main.cu
by-nvcc: main.o ; nvcc -arch=sm_50 main.o -o $@ $(LIBS) -Xlinker -rpath=$(CUDA_HOME)/lib64
by-cxx: main.o ; $(CXX) main.o -o $@ $(LIBS) -lcudart -Wl,--as-needed -lcuda
]]
)
file(
  WRITE "${WORK}/plain/main.cu"
  [[
#include <cublas_v2.h>
#include <cudnn.h>
#include <cstdio>
__global__ void kernel() {}
int main() { std::printf("%d %s\n", cudnnGetVersion() == CUDNN_VERSION, cublasGetStatusName(CUBLAS_STATUS_SUCCESS)); }
]]
)
set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/wheels-all")
unset(ENV{CUDAToolkit_ROOT})
run(${build} make -C plain)

# Nothing that was built needs the prefix of links.
file(REMOVE_RECURSE "$ENV{HOME}/.cache/gpustack")
foreach(program IN ITEMS by-nvcc by-cxx)
  expect_machine_code("${WORK}/plain/${program}" sm_80)
  run("${hidden}" plain/${program})
  expect_in("${OUTPUT}" "1 CUBLAS_STATUS_SUCCESS")
endforeach()
set(ENV{PYTHONPATH} "${WORK}/site")
run("${hidden}" "${python}" -c "import torch, twice\nprint(torch.ops.example.twice(torch.tensor([21.0])))")
expect_in("${OUTPUT}" "tensor([42.])")
