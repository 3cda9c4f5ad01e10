# The loader would not find it, or would take the system's older copy. But Python code comes first.
set(system "${WORK}/root/usr/lib/${CPU}-linux-gnu")
run_ldconfig()
stand_in_binary("${SITE}/nvidia/pack/lib64/libpack.so.5" SONAME libpack.so.5 SOURCE "void pack(void) {}")
stand_in_module(
  frame/core.so CODE sm_80 SOURCE "void pack(void); void f(void) { pack(); }"
  LINK "${SITE}/nvidia/pack/lib64/libpack.so.5"
)
file(
  WRITE "${SITE}/frame/__init__.py"
  "import nvidia.pack\nnvidia.pack.load()\nfrom . import core\n"
)
set(loader "${SITE}/nvidia/pack/__init__.py")
file(WRITE "${loader}" "def load():\n  pass\n")
stand_in_package(nvidia-pack 5.0 FILES nvidia/pack/lib64/libpack.so.5 nvidia/pack/__init__.py)
stand_in_package(frame 1.0 REQUIRES nvidia-pack FILES frame/core.so)
real_import(1 frame)
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable libpack.so.5)

stand_in_sonames("${system}" pack.so.5)
run_ldconfig()
doctor(1 venv --gpu A100)
expect_only(error symbol-missing pack)

file(
  WRITE "${loader}"
  "import ctypes\ndef load():\n  ctypes.CDLL(__path__[0] + '/lib64/libpack.so.5')\n"
)
real_import(0 frame)
expect_quiet(venv --gpu A100)
file(REMOVE "${system}/libpack.so.5")
run_ldconfig()
expect_quiet(venv --gpu A100)
