run_ldconfig()
stand_in_sonames("${WORK}/builder" cufft.so.11 cudart.so.12)
file(COPY "${WORK}/builder/libcudart.so.12" DESTINATION "${SITE}/nvidia/cuda_runtime/lib")
stand_in_binary(
  "${SITE}/ext/_C.so" CODE sm_80 LINK "${WORK}/builder/libcufft.so.11" "${WORK}/builder/libcudart.so.12"
  "-Wl,--disable-new-dtags,-rpath,$ORIGIN/../nvidia/cufft/lib:$ORIGIN/../nvidia/cuda_runtime/lib"
)
stand_in_package(ext 1.0 FILES ext/_C.so)
set(python "${WORK}/venv/bin/python")
file(WRITE "${python}" "")
function(expect_fix line)
  doctor(1 venv --gpu A100)
  expect_only(error library-not-loadable libcufft.so.11)
  string(REPLACE "'" "" FIX "${FIX}")
  expect_equal("${FIX}" "${line}")
endfunction()

expect_fix("${python} -m pip install nvidia-cufft-cu12==11.*")
file(WRITE "${WORK}/venv/pyvenv.cfg" "uv = 0.9.0\n")
expect_fix("uv pip install --python ${python} nvidia-cufft-cu12==11.*")
file(REMOVE "${WORK}/venv/pyvenv.cfg")
file(WRITE "${WORK}/venv/conda-meta/history" "# cmd: /opt/bin/micromamba create\n")
expect_fix("micromamba install -y -p ${WORK}/venv -c conda-forge libcufft cuda-version=12")

# The RPATH of conda's Python leads there.
file(COPY "${WORK}/builder/libcufft.so.11" DESTINATION "${WORK}/venv/lib")
expect_quiet(venv --gpu A100)
