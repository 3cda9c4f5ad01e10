run_ldconfig()
set(lib "${WORK}/venv/lib")
stand_in_sonames("${lib}" cublas.so.12 blas.so.3 lapack.so.3)
stand_in_binary(
  "${lib}/libengine.so" SONAME libengine.so CODE sm_80 LINK "${lib}/libcublas.so.12" "-Wl,-rpath,$ORIGIN"
)
foreach(name IN ITEMS tool-bench tool)
  stand_in_binary(
    "${WORK}/venv/bin/${name}" PROGRAM SOURCE "int main(void) { return 0; }"
    LINK "${lib}/libengine.so" "${lib}/libblas.so.3" "${lib}/liblapack.so.3" "-Wl,-rpath,$ORIGIN/../lib"
  )
endforeach()
file(REMOVE "${lib}/liblapack.so.3")
make_link(libblas.so.3 "${lib}/liblapack.so.3")
file(
  WRITE "${WORK}/venv/conda-meta/my-tool-1.0-cuda_0.json"
  [[{"depends": ["__cuda"], "files": ["bin/tool-bench", "bin/tool", "lib/libengine.so"] }]]
)
set(record "${WORK}/venv/conda-meta/libcublas-12.9.1-h_0.json")
file(WRITE "${record}" [[{"depends": [], "files": ["lib/libcublas.so.12"] }]])
run(venv/bin/tool)
expect_quiet(venv --gpu A100)
expect_not_in("${OUTPUT}" tool-bench)
doctor(1 venv --gpu T4)
expect_only(error gpu-not-covered "tool has no code")

file(REMOVE "${lib}/libcublas.so.12")
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable "tool" libcublas.so.12)
expect_in("${FIX}" "--force-reinstall libcublas=12.9.1")
file(REMOVE "${record}")
doctor(1 venv --gpu A100)
expect_in("${OUTPUT}" "-c conda-forge libcublas cuda-version=12")

# Nothing that the program still loads says that it is for the GPU.
file(REMOVE "${lib}/libengine.so")
run(EXIT 127 venv/bin/tool)
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable "tool" libengine.so)
expect_in("${FIX}" "--force-reinstall my-tool=1.0")
