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

# stand_in_package(name version [REQUIRES requirement...] [FILES path...]) writes pip's whole record
# of files that are already below SITE.
function(stand_in_package name version)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "REQUIRES;FILES")
  string(REPLACE "-" "_" stem "${name}")
  set(metadata "Name: ${name}\nVersion: ${version}\n")
  foreach(requirement IN LISTS arg_REQUIRES)
    string(APPEND metadata "Requires-Dist: ${requirement}\n")
  endforeach()
  set(record "")
  foreach(path IN LISTS arg_FILES)
    file(SHA256 "${SITE}/${path}" hash)
    file(SIZE "${SITE}/${path}" size)
    string(APPEND record "${path},sha256=${hash},${size}\n")
  endforeach()
  file(WRITE "${SITE}/${stem}-${version}.dist-info/METADATA" "${metadata}")
  file(WRITE "${SITE}/${stem}-${version}.dist-info/RECORD" "${record}")
endfunction()

# A torch for CUDA 12.4 that needs no other library. Its libc10.so is made of `source`.
function(stand_in_bare_torch source)
  file(WRITE "${SITE}/torch/version.py" "__version__ = '2.6.0+cu124'\ncuda = '12.4'\n")
  stand_in_binary("${SITE}/torch/lib/libc10.so" SONAME libc10.so SOURCE "${source}")
  stand_in_binary("${SITE}/torch/lib/libtorch_cuda.so" CODE sm_80)
  stand_in_package(torch 2.6.0+cu124 FILES torch/lib/libc10.so torch/lib/libtorch_cuda.so ${ARGN})
endfunction()

# One empty library in `folder` for each SONAME, given without "lib".
function(stand_in_sonames folder)
  foreach(name IN LISTS ARGN)
    stand_in_binary("${folder}/lib${name}" SONAME lib${name})
  endforeach()
endfunction()

# stand_in_versioned(path version source [argument...]) gives all symbols of a library that version.
function(stand_in_versioned path version source)
  get_filename_component(name "${path}" NAME)
  file(WRITE "${WORK}/versions.map" "${version} { global: *; };\n")
  stand_in_binary("${path}" SONAME ${name} SOURCE "${source}" LINK -Wl,--version-script=versions.map ${ARGN})
endfunction()

# real_dlopen(code file...) has the real loader open the files in order, as Python opens modules. A
# file's function stand_in_use(), if it has one, is then called, and returns 0 for success.
function(real_dlopen code)
  if(NOT EXISTS "${WORK}/host")
    run(${STAND_IN_CC} "${SOURCE_DIR}/tests/harness/dlopen_host.c" -o host -ldl)
  endif()
  run(EXIT ${code} "${WORK}/host" ${ARGN})
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
endfunction()

# The real loader fails to open or use the files for lack of `name`. It cannot show that on a machine
# that has a real library of that name.
function(real_dlopen_lacks name)
  run(/sbin/ldconfig -p)
  string(FIND "${OUTPUT}" "\t${name} " position)
  if(position LESS 0)
    real_dlopen(1 ${ARGN})
    expect_in("${OUTPUT}" "${name}: cannot open")
  endif()
endfunction()

# The source of a stand-in that opens these libraries by name once it is used.
function(source_that_opens out)
  set(source "#include <dlfcn.h>\nint stand_in_use(void) { return 0")
  foreach(name IN LISTS ARGN)
    string(APPEND source " || !dlopen(\"${name}\", RTLD_NOW)")
  endforeach()
  set(${out} "${source}; }" PARENT_SCOPE)
endfunction()

# The healthy twin of a broken set-up: the doctor has not even a warning.
macro(expect_quiet)
  doctor(0 --strict ${ARGN})
  expect_problems()
endmacro()

# stand_in_tensorflow(version cuda cudnn [argument...]) with the toolkit's libraries that it opens,
# in WORK/toolkit. Further arguments are those of stand_in_package().
function(stand_in_tensorflow version cuda cudnn)
  set(
    names
    cudart.so.12
    cublas.so.12
    cublasLt.so.12
    cufft.so.11
    cusolver.so.11
    cusparse.so.12
  )
  stand_in_sonames("${WORK}/toolkit" ${names})
  list(TRANSFORM names PREPEND lib)
  source_that_opens(source ${names} libcudnn.so.${cudnn})
  file(
    WRITE "${SITE}/tensorflow/include/third_party/gpus/cuda/cuda_config.h"
    "#define TF_CUDA_VERSION \"${cuda}\"\n#define TF_CUDNN_VERSION \"${cudnn}\"\n"
  )
  stand_in_binary(
    "${SITE}/tensorflow/libtensorflow_cc.so.2" CODE sm_80 SOURCE "${source}"
    LINK -ldl "-Wl,-rpath,${WORK}/toolkit:$ORIGIN/../nvidia/cudnn/lib"
  )
  stand_in_package(tensorflow ${version} FILES tensorflow/libtensorflow_cc.so.2 ${ARGN})
endfunction()

# source_of_container(out section sm [FLAGS number] [IMAGE text]) adds to `out` the source of one
# stand-in fatbin container of machine code.
function(source_of_container out section sm)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "FLAGS;IMAGE" "")
  string(LENGTH "${${out}}" unique)
  set(
    ${out}
    "${${out}} __attribute__((used, aligned(8), section(\"${section}\")))
    static const struct { unsigned words[20]; char image[32]; } code${unique} = {
      {0xBA55ED50, 0x100001, 96, 0, 2, 64, 32, 0, 0, 0, 0, ${sm}, 0, 0, ${arg_FLAGS} + 0}, \"${arg_IMAGE}\"};"
    PARENT_SCOPE
  )
endfunction()

# A torch 2.6 for that CUDA release as a build sees it: with headers, a config file and its own
# runtime and NCCL. Its arguments are further lines of the config file.
function(stand_in_torch_for_builds cuda)
  string(REGEX MATCH "^[0-9]+" major "${cuda}")
  set(torch "${SITE}/torch")
  file(WRITE "${torch}/include/torch/library.h" "int stand_in_torch(void);\n")
  file(
    WRITE "${torch}/include/torch/csrc/api/include/torch/version.h"
    "#define TORCH_VERSION_MAJOR 2\n#define TORCH_VERSION_MINOR 6\n#define TORCH_VERSION_PATCH 0\n"
  )
  file(WRITE "${torch}/share/cmake/Torch/TorchConfig.cmake" ${ARGN} "\n")
  stand_in_nccl("${SITE}/nvidia/nccl" 2.32.3 WHEEL CUDA ${cuda})
  stand_in_library("${SITE}/nvidia/cuda_runtime/lib" cudart ${cuda}.1 WHEEL)
  foreach(
    name
    IN
    ITEMS torch torch_cpu c10 c10_cuda torch_python
  )
    stand_in_binary("${torch}/lib/lib${name}.so" SONAME lib${name}.so)
  endforeach()
  stand_in_binary(
    "${torch}/lib/libtorch_cuda.so" SONAME libtorch_cuda.so CODE sm_75 sm_80 sm_90
    SOURCE "int stand_in_torch(void) { return 26; }"
    LINK "${SITE}/nvidia/nccl/lib/libnccl.so.2" "${SITE}/nvidia/cuda_runtime/lib/libcudart.so.${major}"
    "-Wl,-rpath,$ORIGIN/../../nvidia/nccl/lib:$ORIGIN/../../nvidia/cuda_runtime/lib"
  )
endfunction()

# stand_in_module(path [SOURCE text] [argument...]) is the least that Python accepts as a module.
function(stand_in_module path)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" SOURCE "")
  get_filename_component(name "${path}" NAME_WE)
  stand_in_binary(
    "${SITE}/${path}" ${arg_UNPARSED_ARGUMENTS}
    SOURCE "${arg_SOURCE}
    static struct { long head[2]; void* rest[3]; const char* name; void* more[7]; } def = {{1}, {0}, \"${name}\"};
    void* PyModuleDef_Init(void*);
    void* PyInit_${name}(void) { return PyModuleDef_Init(&def); }"
  )
endfunction()

# real_import(code module) has a real Python import it from SITE, and expects that exit status.
function(real_import code module)
  need_program(python python3)
  run(EXIT ${code} "${python}" -B -c "__import__('sys').path.insert(0, '${SITE}') or __import__('${module}')")
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
endfunction()
