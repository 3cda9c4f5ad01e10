# Stand-ins for NVIDIA's files: real shared libraries with the right names, versions and fatbin
# headers, and nothing inside. They exist only to be found, read and linked.

set(STAND_IN_CC cc)

# stand_in_binary(path [PROGRAM] [SONAME name] [SOURCE c] [PTX x.y] [CODE image...] [LINK flag...])
function(stand_in_binary path)
  cmake_parse_arguments(PARSE_ARGV 1 arg PROGRAM "SONAME;SOURCE;PTX" "CODE;LINK")
  set(source "${arg_SOURCE}\n")
  string(REGEX MATCHALL "[0-9]+" isa "${arg_PTX}.0.0")
  list(POP_FRONT isa isa_major isa_minor)
  if(arg_CODE)
    list(LENGTH arg_CODE count)
    set(words "0xBA55ED50, 0x100001, ${count} * 64, 0")
    foreach(image IN LISTS arg_CODE)
      string(REGEX MATCH "^(sm|compute)_([0-9]+)([af]?)$" unused "${image}")
      string(
        APPEND words
        ", \"${CMAKE_MATCH_1}\"[0] == 's' ? 2 : 1, 64, 0, 0, 0, 0, ${isa_major} << 16 | ${isa_minor}, "
        "${CMAKE_MATCH_2}, 0, 0, (\"${CMAKE_MATCH_3}\"[0] == 'a') << 20 | (\"${CMAKE_MATCH_3}\"[0] == 'f') << 21, 0, 0, 0, 0, 0"
      )
    endforeach()
    string(
      APPEND source
      "__attribute__((used, section(\".nv_fatbin\"))) static const unsigned code[] = {${words}};\n"
    )
  endif()
  set(flags -shared -fPIC)
  if(arg_PROGRAM)
    set(flags "")
  elseif(arg_SONAME)
    list(APPEND flags "-Wl,-soname,${arg_SONAME}")
  endif()
  get_filename_component(folder "${path}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(REMOVE "${path}")
  file(WRITE "${WORK}/stand-in.c" "${source}")
  run(${STAND_IN_CC} ${flags} stand-in.c -o "${path}" -Wl,--no-as-needed ${arg_LINK})
endfunction()

# lib<name>.so.<version> with its two links; with WHEEL, the one file that wheels have.
function(stand_in_library folder name version)
  cmake_parse_arguments(PARSE_ARGV 3 arg WHEEL "" "")
  string(REGEX MATCH "^[0-9]+" major "${version}")
  set(soname "lib${name}.so.${major}")
  if(arg_WHEEL OR version STREQUAL major)
    stand_in_binary("${folder}/${soname}" SONAME ${soname} ${arg_UNPARSED_ARGUMENTS})
  else()
    stand_in_binary("${folder}/lib${name}.so.${version}" SONAME ${soname} ${arg_UNPARSED_ARGUMENTS})
    make_link("lib${name}.so.${version}" "${folder}/${soname}")
  endif()
  if(NOT arg_WHEEL)
    make_link("${soname}" "${folder}/lib${name}.so")
  endif()
endfunction()

function(stand_in_archive path source)
  get_filename_component(folder "${path}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(WRITE "${WORK}/stand-in.c" "${source}\n")
  run(${STAND_IN_CC} -fPIC -c stand-in.c)
  run(ar rcs "${path}" stand-in.o)
endfunction()

function(_version_defines out version)
  string(REPLACE "." ";" numbers "${version}")
  set(text "")
  foreach(macro number IN ZIP_LISTS ARGN numbers)
    string(APPEND text "#define ${macro} ${number}\n")
  endforeach()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

function(stand_in_cudnn_header folder version)
  _version_defines(defines ${version} CUDNN_MAJOR CUDNN_MINOR CUDNN_PATCHLEVEL)
  set(function "#ifdef __cplusplus\nextern \"C\"\n#endif\nconst char* stand_in_cudnn(void);\n")
  if(version VERSION_LESS 8)
    file(WRITE "${folder}/cudnn.h" "${defines}${function}")
  else()
    file(WRITE "${folder}/cudnn_version.h" "${defines}")
    file(WRITE "${folder}/cudnn.h" "#include \"cudnn_version.h\"\n${function}")
  endif()
endfunction()

function(stand_in_nccl_header folder version)
  set(defines "")
  if(version VERSION_GREATER_EQUAL 2)
    _version_defines(defines ${version} NCCL_MAJOR NCCL_MINOR NCCL_PATCH)
  endif()
  file(
    WRITE "${folder}/nccl.h"
    "${defines}#ifdef __cplusplus\nextern \"C\"\n#endif\nconst char* stand_in_nccl(void);\n"
  )
endfunction()

function(stand_in_tensorrt_header folder version)
  _version_defines(defines ${version} NV_TENSORRT_MAJOR NV_TENSORRT_MINOR NV_TENSORRT_PATCH)
  file(WRITE "${folder}/NvInferVersion.h" "${defines}")
  file(WRITE "${folder}/NvInfer.h" "#include \"NvInferVersion.h\"\n")
endfunction()

# Reads [CUDA x.y] [INCLUDE folder|NONE] [LIB folder] [WHEEL] [CODE image...] for the three below, and
# writes the library's header.
macro(_begin_library library)
  cmake_parse_arguments(arg "WHEEL" "CUDA;INCLUDE;LIB" "CODE" ${ARGN})
  set(names CUDA INCLUDE LIB CODE)
  set(defaults 13.0 include lib "sm_30,sm_50,sm_60,sm_70,sm_80,sm_90,sm_100,sm_120,compute_30")
  foreach(name default IN ZIP_LISTS names defaults)
    if(NOT DEFINED arg_${name})
      string(REPLACE "," ";" arg_${name} "${default}")
    endif()
  endforeach()
  set(
    cudas
    8.0
    9.0
    9.2
    10.0
    10.1
    10.2
    11.8
    12.0
    12.2
    12.9
    13.0
    13.2
    14.0
  )
  set(
    isas
    5.0
    6.0
    6.2
    6.3
    6.4
    6.5
    7.8
    8.0
    8.2
    8.8
    9.0
    9.2
    10.0
  )
  list(FIND cudas ${arg_CUDA} index)
  list(GET isas ${index} isa)
  set(code PTX ${isa} CODE ${arg_CODE})
  set(wheel "")
  if(arg_WHEEL)
    set(wheel WHEEL)
  endif()
  set(lib "${root}/${arg_LIB}")
  if(NOT arg_INCLUDE STREQUAL "NONE")
    cmake_language(CALL stand_in_${library}_header "${root}/${arg_INCLUDE}" ${version})
  endif()
endmacro()

function(stand_in_cudnn root version)
  _begin_library(cudnn ${ARGN})
  set(front "const char* stand_in_cudnn(void) { return \"${version}\"; }")
  if(version VERSION_LESS 8)
    stand_in_library("${lib}" cudnn ${version} ${wheel} SOURCE "${front}" ${code})
    return()
  endif()
  set(origin LINK "-Wl,-rpath,$ORIGIN")
  stand_in_library("${lib}" cudnn ${version} ${wheel} SOURCE "${front}" ${origin})
  set(
    parts
    graph
    ops
    cnn
    adv
    heuristic
    engines_precompiled
    engines_runtime_compiled
  )
  set(needs cublasLt)
  if(version VERSION_LESS 9)
    set(
      parts
      ops_infer
      ops_train
      cnn_infer
      cnn_train
      adv_infer
      adv_train
    )
    set(needs cublasLt cublas)
  elseif(version VERSION_GREATER_EQUAL 9.22)
    list(APPEND parts engines_tensor_ir ext)
  elseif(version VERSION_GREATER_EQUAL 9.21)
    list(APPEND parts engines_tensor_ir)
  endif()
  string(REGEX REPLACE "(.*)\\.(.*)\\.(.*)" "\\1 << 16 | \\2 << 8 | \\3" number "${version}")
  foreach(part IN LISTS parts)
    stand_in_library(
      "${lib}" cudnn_${part} ${version} ${wheel} SOURCE "const int cudnn_${part}_version = ${number};" ${code} ${origin}
    )
  endforeach()
  string(REGEX MATCH "^[0-9]+" cuda_major "${arg_CUDA}")
  foreach(need IN LISTS needs)
    stand_in_library("${lib}" ${need} ${cuda_major} WHEEL)
  endforeach()
endfunction()

function(stand_in_nccl root version)
  _begin_library(nccl ${ARGN})
  set(source "const char* stand_in_nccl(void) { return \"${version}\"; }")
  if(version VERSION_GREATER_EQUAL 2)
    string(APPEND source "const char banner[] = \"NCCL version ${version}+cuda${arg_CUDA}\";")
  endif()
  stand_in_library("${lib}" nccl ${version} ${wheel} SOURCE "${source}" ${code})
endfunction()

function(stand_in_tensorrt root version)
  _begin_library(tensorrt ${ARGN})
  stand_in_library("${lib}" nvinfer ${version} ${wheel} ${code})
  stand_in_library("${lib}" nvonnxparser ${version} ${wheel})
  stand_in_library("${lib}" nvinfer_plugin ${version} ${wheel})
endfunction()

function(stand_in_plain_header directory version)
  set(macros ${name}_VERSION_MAJOR ${name}_VERSION_MINOR ${name}_VERSION_PATCH)
  if(name STREQUAL "CUTENSOR")
    string(REPLACE _VERSION_ _ macros "${macros}")
  elseif(name STREQUAL "CUSPARSELT")
    string(REPLACE _VERSION_ _VER_ macros "${macros}")
  endif()
  _version_defines(defines ${version} ${macros})
  file(WRITE "${directory}/${stem}.h" "${defines}const char* stand_in(void);\n")
endfunction()

# CUTENSOR, CUSPARSELT or CUDSS: one header and one library. Sets STAND_IN_STEM.
function(stand_in_plain name root version)
  string(TOLOWER ${name} stem)
  string(REPLACE sparselt sparseLt stem ${stem})
  _begin_library(plain ${ARGN})
  stand_in_library("${lib}" ${stem} ${version} ${wheel} SOURCE "const char* stand_in(void) { return \"${version}\"; }" ${code})
  set(STAND_IN_STEM ${stem} PARENT_SCOPE)
endfunction()

# Sets STAND_IN_NAMES and STAND_IN_VERSIONS.
function(stand_in_every_library root)
  stand_in_cudnn("${root}" 9.19.0)
  stand_in_plain(CUDSS "${root}" 1.0.0)
  stand_in_plain(CUSPARSELT "${root}" 0.10.0)
  stand_in_plain(CUTENSOR "${root}" 2.9.0)
  stand_in_nccl("${root}" 2.28.9)
  stand_in_tensorrt("${root}" 10.13.2)
  set(STAND_IN_NAMES "CUDNN;CUDSS;CUSPARSELT;CUTENSOR;NCCL;TensorRT" PARENT_SCOPE)
  set(STAND_IN_VERSIONS "9.19.0;1.0.0;0.10.0;2.9.0;2.28.9;10.13.2" PARENT_SCOPE)
endfunction()

# stand_in_toolkit(root x.y [NO_NVCC] [TARGETS number...]). Without TARGETS, its nvcc cannot list
# them, like those before CUDA 11.
function(stand_in_toolkit root version)
  cmake_parse_arguments(PARSE_ARGV 2 arg NO_NVCC "" TARGETS)
  string(REGEX REPLACE "(.*)\\.(.*)" "\\1 * 1000 + \\2 * 10" number "${version}")
  math(EXPR number "${number}")
  file(WRITE "${root}/include/cuda_runtime_api.h" "#define CUDART_VERSION  ${number}\n")
  file(WRITE "${root}/include/cuda_runtime.h" "#include \"cuda_runtime_api.h\"\n")
  stand_in_library("${root}/lib64" cudart ${version}.1)
  if(arg_NO_NVCC)
    return()
  endif()
  list(TRANSFORM arg_TARGETS PREPEND sm_)
  list(JOIN arg_TARGETS " " targets)
  file(WRITE "${root}/bin/nvcc.profile" "")
  file(
    WRITE "${root}/bin/nvcc"
    "#!/bin/sh\necho \"$1\" >> \"$0.calls\"\ncase $1 in\n"
    "--version) echo 'Cuda compilation tools, release ${version}, V${version}.1' ;;\n"
    "--list-gpu-code) echo ${targets} ;;\n*) exit 1 ;;\nesac\n"
  )
  file(CHMOD "${root}/bin/nvcc" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

# A stand-in toolkit in WORK/cuda, which the scenario's project then names.
macro(use_toolkit)
  file(REMOVE_RECURSE "${WORK}/cuda")
  stand_in_toolkit("${WORK}/cuda" ${ARGN})
  set(ENV{CUDAToolkit_ROOT} "${WORK}/cuda")
endmacro()

# stand_in_driver(path cuda_code [SONAME name] [GPUS number...] [INIT code] [FAULT crash|hang])
# It writes a line to WORK/driver.calls when started.
function(stand_in_driver path cuda)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "SONAME;INIT;FAULT" GPUS)
  list(JOIN arg_GPUS "," gpus)
  stand_in_binary(
    "${path}" SONAME "${arg_SONAME}"
    LINK "${SOURCE_DIR}/tests/harness/stand_in_driver.c" -DCUDA=${cuda} "-DGPUS=${gpus}" "-DINIT=${arg_INIT}+0"
    "-DFAULT=\"${arg_FAULT}\"" "-DLOG=\"${WORK}/driver.calls\""
  )
endfunction()

# use_driver(version cuda_code [IN folder] option...) puts a stand_in_driver() on LD_LIBRARY_PATH.
function(use_driver version cuda)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" IN "")
  if(NOT arg_IN)
    set(arg_IN "${WORK}/driver")
  endif()
  file(REMOVE_RECURSE "${arg_IN}")
  stand_in_driver("${arg_IN}/libcuda.so.${version}" ${cuda} SONAME libcuda.so.1 ${arg_UNPARSED_ARGUMENTS})
  make_link("libcuda.so.${version}" "${arg_IN}/libcuda.so.1")
  set(ENV{LD_LIBRARY_PATH} "${arg_IN}")
  list(REMOVE_ITEM COMMON_OPTIONS -DGPUSTACK_DETECT=OFF)
  set(COMMON_OPTIONS "${COMMON_OPTIONS}" PARENT_SCOPE)
endfunction()
