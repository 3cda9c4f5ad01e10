run_ldconfig()
stand_in_module(server/_C.so CODE sm_80 sm_90)
stand_in_module(fast/_C.so CODE sm_90)
file(WRITE "${SITE}/fast/__init__.py" "from . import _C\n")
stand_in_package(fast 1.0 FILES fast/__init__.py fast/_C.so)
function(server code)
  file(WRITE "${SITE}/server/__init__.py" "from . import _C\n${code}\n")
  stand_in_package(server 1.0 FILES server/__init__.py server/_C.so ${ARGN})
  real_import(0 server)
endfunction()

# It is for some GPUs alone, and the package that brings it does without it.
server("" REQUIRES fast)
doctor(0 venv --gpu A100)
expect_only(warning gpu-not-covered "fast 1.0")
expect_quiet(venv --gpu H100)
server("import fast" REQUIRES fast)
doctor(1 venv --gpu A100)
expect_only(error gpu-not-covered "fast 1.0")
server("")
doctor(1 venv --gpu A100)
expect_only(error gpu-not-covered "fast 1.0")

# The module has only fast paths, and the general kernels are in its library.
stand_in_binary("${SITE}/fast/libgeneral.so" SONAME libgeneral.so CODE sm_80 sm_90 SOURCE "char large[9] = {1};")
stand_in_module(
  fast/_C.so CODE sm_90a SOURCE "char large[99999] = {1};" LINK "${SITE}/fast/libgeneral.so" "-Wl,-rpath,$ORIGIN"
)
expect_quiet(venv --gpu A100)
doctor(1 venv --gpu T4)
expect_in("${OUTPUT}" "fast 1.0 has no code")
file(REMOVE_RECURSE "${SITE}/fast" "${SITE}/fast-1.0.dist-info")

# Nobody can import a package of libraries, so whoever loads them answers for what they need.
stand_in_sonames("${WORK}/builder" cusparse.so.12)
stand_in_binary("${SITE}/solver/libsolver.so" CODE sm_80 LINK "${WORK}/builder/libcusparse.so.12")
stand_in_package(solver 1.0 FILES solver/libsolver.so)
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable "solver 1.0")
server("" REQUIRES solver)
doctor(0 venv --gpu A100)
expect_only(warning library-not-loadable "solver 1.0")
