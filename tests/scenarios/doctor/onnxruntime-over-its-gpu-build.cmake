run_ldconfig()
set(module onnxruntime/capi/onnxruntime_pybind11_state.so)
set(provider onnxruntime/capi/libonnxruntime_providers_cuda.so)
file(WRITE "${SITE}/onnxruntime/__init__.py" "__version__ = '1.20.1'\n")
stand_in_binary("${SITE}/${module}" SOURCE "char with_cuda[9999] = {1};")
stand_in_binary("${SITE}/${provider}" CODE sm_80)
stand_in_package(onnxruntime-gpu 1.20.1 FILES onnxruntime/__init__.py ${module} ${provider})
expect_quiet(venv --gpu A100)

stand_in_binary("${SITE}/${module}")
stand_in_package(onnxruntime 1.20.1 FILES onnxruntime/__init__.py ${module})
doctor(1 venv --gpu A100)
expect_only(error package-conflict "onnxruntime 1.20.1 has overwritten the files of onnxruntime-gpu 1.20.1" ${module})
string(REPLACE "'" "" FIX "${FIX}")
expect_equal("${FIX}" "pip uninstall -y onnxruntime onnxruntime-gpu && pip install onnxruntime-gpu==1.20.1")

# Uninstalling only the intruder takes the shared files with it.
file(
  REMOVE_RECURSE
  "${SITE}/onnxruntime-1.20.1.dist-info"
  "${SITE}/${module}"
  "${SITE}/onnxruntime/__init__.py"
)
doctor(1 venv --gpu A100)
expect_only(error library-not-found "pip lists onnxruntime-gpu 1.20.1, but some of its files are gone")
