use_build_command(tools/make tools/uv venv/bin/python)
file(WRITE "${WORK}/venv/pyvenv.cfg" "")
set(
  pip
  venv/bin/python
  -m
  pip
  install
  .
)
stand_in_torch_for_builds(13.0)
file(WRITE "${SITE}/torch/version.py" "debug = False\ncuda: Optional[str] = '13.2'\n")
file(
  WRITE "${SITE}/torch/utils/cpp_extension.py"
  "supported_arches = ['7.5', '8.0',\n '9.0', '9.0a']\n"
)

# The toolkit must be of PyTorch's major.
stand_in_compiling_toolkit("${WORK}/root/usr/local/cuda" 12.9)
foreach(header IN ITEMS cublas_v2 cusparse cusolverDn)
  file(TOUCH "${WORK}/root/usr/local/cuda/include/${header}.h")
endforeach()
stand_in_pip_record(nvidia-cuda-runtime 13.2.86)
expect_refusal(cuda-version-mismatch "PyTorch 2.6.0 was built for CUDA 13" -- ${pip})
expect_in("${FIX}" "${WORK}/venv/bin/python -m pip install 'nvidia-cuda-nvcc==13.2.*' 'nvidia-nvvm==13.2.*'")
expect_not_in("${FIX}" nvidia-cuda-runtime)
expect_build(--allow cuda-version-mismatch -- ${pip})
expect_build(-- make)
set(ENV{VIRTUAL_ENV} "${WORK}/venv")
run("${BUILDER}" build -- make)
expect_in("${OUTPUT}" STARTED "warning[cuda-version-mismatch]")
unset(ENV{VIRTUAL_ENV})
file(REMOVE_RECURSE "${WORK}/root")

# uv's environment is the project's.
file(WRITE "${WORK}/venv/pyvenv.cfg" "uv = 0.9.0\n")
make_link(venv "${WORK}/.venv")
expect_refusal(toolkit-not-found "no CUDA toolkit" -- uv sync)
expect_in("${FIX}" "uv pip install --python ${WORK}/.venv/bin/python 'nvidia-cuda-nvcc==13.2.*'")
expect_not_in("${FIX}" "uv add")
file(TOUCH "${WORK}/uv.lock" "${WORK}/pyproject.toml")
expect_refusal(toolkit-not-found "no CUDA toolkit" -- uv sync)
expect_in("${FIX}" "uv add --project ${WORK} 'nvidia-cuda-nvcc==13.2.*'" "--frozen && uv pip install")
file(REMOVE "${WORK}/uv.lock")

# Wheels lack parts, and one line installs them all.
set(wheels "${SITE}/nvidia/cu13")
stand_in_compiling_toolkit("${wheels}" 13.2)
foreach(wheel IN ITEMS cuda-nvcc nvvm cuda-crt cublas)
  stand_in_pip_record(nvidia-${wheel} 13.2.86)
endforeach()
file(WRITE "${wheels}/include/cuda_fp16.h" "#include <nv/target>\n")
file(TOUCH "${wheels}/include/cublas_v2.h")
expect_refusal(toolkit-broken CCCL -- ${pip})
expect_in("${OUTPUT}" "lacks cusolverDn.h and cusparse.h")
expect_equal(
  "${FIX}"
  "uv pip install --python ${WORK}/venv/bin/python 'nvidia-cuda-cccl==13.2.*' 'cuda-toolkit[cusolver,cusparse]==13.2.*'"
)
file(WRITE "${wheels}/include/nv/target" "")
expect_refusal(header-not-found cusparse.h -- ${pip})
file(TOUCH "${wheels}/include/cusparse.h" "${wheels}/include/cusolverDn.h")
expect_build(-- ${pip})
expect_exported(CUDACXX "${wheels}/bin/nvcc")
# This PyTorch would stop at 10.0 and 12.0.
expect_exported(TORCH_CUDA_ARCH_LIST "7.5;8.0;9.0+PTX")

file(READ "${wheels}/bin/nvcc" script)
string(REPLACE "*) printf" "*) echo 'sh: 1: cicc: not found' && exit 1\nprintf" script "${script}")
file(WRITE "${wheels}/bin/nvcc" "${script}")
file(REMOVE_RECURSE "${SITE}/nvidia_nvvm-13.2.86.dist-info")
expect_refusal(toolkit-broken "one of nvcc's tools is missing" -- ${pip})
expect_in("${FIX}" "uv pip install" "'nvidia-nvvm==13.2.*'")

file(WRITE "${WORK}/conda/conda-meta/history" "# cmd: /opt/bin/mamba create\n")
set(ENV{CONDA_PREFIX} "${WORK}/conda")
expect_refusal(toolkit-not-found "no CUDA toolkit" --gpu P100 -- make)
expect_equal("${FIX}" "mamba install -y -p ${WORK}/conda -c conda-forge cuda-nvcc cuda-cudart-dev 'cuda-version>=12,<=12.9'")
