# Stand-ins for what the doctor examines: programs, and Python environments in WORK/venv.

set(SITE "${WORK}/venv/lib/python3.11/site-packages")

# WORK/app. Its arguments are those of stand_in_binary().
function(stand_in_program)
  stand_in_binary("${WORK}/app" PROGRAM SOURCE "int main(void) { return 0; }" ${ARGN})
endfunction()

function(stand_in_pip_record package version)
  string(REPLACE "-" "_" package "${package}")
  file(MAKE_DIRECTORY "${SITE}/${package}-${version}.dist-info")
endfunction()

function(stand_in_cudnn_wheel version cuda)
  stand_in_cudnn("${SITE}/nvidia/cudnn" ${version} WHEEL CUDA ${cuda})
  string(REGEX MATCH "^[0-9]+" major "${cuda}")
  stand_in_pip_record(nvidia-cudnn-cu${major} ${version}.1)
endfunction()

function(stand_in_paddle version cuda cudnn)
  file(
    WRITE "${SITE}/paddle/version/__init__.py"
    "full_version = '${version}'\ncuda_version = '${cuda}'\ncudnn_version = '${cudnn}'\n"
  )
  stand_in_binary("${SITE}/paddle/base/libpaddle.so" CODE sm_61 sm_70 sm_80)
endfunction()

# For CUDA 12.4, linked with the cuDNN wheel. Its arguments are further link flags.
function(stand_in_torch)
  file(
    WRITE "${SITE}/torch/version.py"
    "__version__ = '2.6.0+cu124'\ncuda: Optional[str] = '12.4'\n"
  )
  stand_in_binary(
    "${SITE}/torch/lib/libtorch_cuda.so" CODE sm_50 sm_60 sm_70 sm_80 sm_90
    LINK "${SITE}/nvidia/cudnn/lib/libcudnn.so.9" "-Wl,-rpath,$ORIGIN/../../nvidia/cudnn/lib" ${ARGN}
  )
endfunction()

# Makes the machine below WORK/root a Debian one, with its C library and a fresh loader cache.
function(run_ldconfig)
  set(libraries "usr/lib/${CPU}-linux-gnu")
  file(WRITE "${WORK}/root/etc/ld.so.conf" "/usr/local/lib\n/${libraries}\n")
  file(GLOB c_library "/${libraries}/libc.so.6" "/${libraries}/ld-linux-*")
  file(COPY ${c_library} DESTINATION "${WORK}/root/${libraries}")
  run(/sbin/ldconfig -X -r "${WORK}/root")
endfunction()
