# A package with no code for this GPU fails only if it needs those kernels.
run_ldconfig()
stand_in_module(pkg/_C.so CODE sm_100)
file(WRITE "${SITE}/pkg/util.py" "")
function(with_code code)
  file(WRITE "${SITE}/pkg/__init__.py" "import ctypes, glob\nfrom . import util\n${code}\n")
  real_import(0 pkg)
endfunction()

with_code("for file in glob.glob(__path__[0] + '/_C*.so'):\n  ctypes.CDLL(file)")
expect_quiet(venv --gpu A100)
expect_in("${OUTPUT}" "whether pkg has code for the GPU")

with_code("try:\n  from . import _C\nexcept ImportError:\n  _C = None")
doctor(0 venv --gpu A100)
expect_only(warning gpu-not-covered pkg)

stand_in_module(pkg/attention/_C.so CODE sm_80)
with_code("def load_lib(name):\n  return ctypes.CDLL(f'{__path__[0]}/{name}.so')\nif util:\n  load_lib('_C')")
doctor(1 venv --gpu A100)
expect_only(error gpu-not-covered pkg)
file(REMOVE "${SITE}/pkg/attention/_C.so")

# Its main module is imported only once a GPU is used.
with_code("")
stand_in_module(pkg/attention/larger.so CODE sm_100 SOURCE "char large[99999] = {1};")
file(WRITE "${SITE}/pkg/platforms/cuda.py" "import pkg._C\n")
doctor(1 venv --gpu A100)
expect_only(error gpu-not-covered pkg)
expect_quiet(venv --gpu B200)
with_code("try:\n  from .platforms import cuda\nexcept ImportError:\n  pass")
doctor(0 venv --gpu A100)
expect_only(warning gpu-not-covered pkg)
with_code("try:\n  from . import _C\nexcept ImportError:\n  pass")
doctor(1 venv --gpu A100)
expect_only(error gpu-not-covered pkg)
with_code("")

# Kernels for one GPU alone are an extra.
file(REMOVE_RECURSE "${SITE}/pkg/attention")
stand_in_module(pkg/_C.so CODE sm_90a compute_90)
expect_quiet(venv --gpu A100)

# Those of one feature may never be needed.
file(REMOVE "${SITE}/pkg/_C.so")
stand_in_module(pkg/feature/fast.so CODE sm_100)
file(WRITE "${SITE}/pkg/feature/__init__.py" "from . import fast\n")
doctor(0 venv --gpu A100)
expect_only(warning gpu-not-covered pkg)

# Their PTX is too new for one driver. Only the failure shows that they were needed.
stand_in_module(pkg/_C.so CODE sm_90)
stand_in_module(pkg/feature/fast.so PTX 8.7 CODE sm_80 compute_80)
with_code("from . import _C")
expect_quiet(venv --gpu H100 --driver 550)
set(text "CUDA error: the provided PTX was compiled with an unsupported toolchain")
doctor(1 explain "${text}" venv --gpu H100 --driver 550)
expect_only(error ptx-too-new fast.so)
expect_field("findings 0 confirmed" ON)
doctor(1 explain "${text}" venv --gpu H100 --driver 570)
expect_field("findings 0 confirmed" OFF)
