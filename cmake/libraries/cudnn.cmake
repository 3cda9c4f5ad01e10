# gersemi: off
_gpustack_library(CUDNN
  TITLE cuDNN  STEM cudnn  HEADER cudnn.h
  VERSION_HEADERS cudnn.h cudnn_version.h
  VERSION_MACROS CUDNN_MAJOR CUDNN_MINOR CUDNN_PATCHLEVEL
  # cudnn-frontend is another project, which may be installed in the same directory.
  FOREIGN_HEADERS "^cudnn_(frontend.*|backend_base\\.h)$"
  ROOT_VARIABLES CUDNN_ROOT_DIR CUDNN_PATH CUDNN_HOME
  HINT_VARIABLES CUDNN_INSTALL_PATH
  WINDOWS_DIRECTORIES NVIDIA/CUDNN
  WHEEL "nvidia-cudnn-cu{cuda}"  WHEEL_DIRECTORIES nvidia/cudnn
  TARGETS CUDNN::cudnn CuDNN::CuDNN
  # From 8.3 there is no archive under the plain name, only those of the parts.
  STATIC_STEMS cudnn cudnn_graph cudnn_ops_infer
  PART_ORDER adv_train adv_infer cnn_train cnn_infer ops_train ops_infer
    adv cnn ops ext engines_precompiled engines_runtime_compiled engines_tensor_ir heuristic graph
  PARTS
    "8    | required | ops_infer ops_train cnn_infer cnn_train adv_infer adv_train"
    "9    | required | graph ops cnn adv heuristic engines_precompiled engines_runtime_compiled"
    "9.21 | optional | engines_tensor_ir"
    "9.22 | optional | ext"
  REDUCED_PARTS graph engines_runtime_compiled
  VERSIONED_PARTS_FROM 9
  # NVRTC serves only run-time fusion, and NVIDIA's own wheels leave it optional.
  OPENS
    "8 | required | cublasLt cublas | ops_infer"
    "8 | optional | nvrtc           | ops_infer"
    "9 | required | cublasLt        | engines_precompiled"
    "9 | optional | nvrtc           | engines_precompiled"
  ZLIB_RELEASES 8.3 8.9.4
  VERSION_SYMBOL cudnn_ _version
  MINOR_RULE_FROM 7
  NEWEST 9.29
  RELEASES
    # releases   built for CUDA           GPUs     certainty    needs  sources
    "5.1       | 8.0                    | 30-62  | unverified |      | SPACK"
    "6.0       | 8.0                    | 30-62  | unverified |      | SPACK NIXPKGS"
    "7.0       | 8.0 9.0 9.1            | 30-70  | unverified |      | NIXPKGS"
    "7.1       | 8.0 9.0 9.1 9.2        | 30-72  | unverified |      | SPACK"
    "7.2       | 9.0 9.2                | 30-72  | unverified |      | SPACK NIXPKGS"
    "7.3-7.4   | 9.0 9.2 10.0           | 30-75  | unverified |      | SPACK NIXPKGS"
    "7.5       | 9.0 9.2 10.0 10.1      | 30-75  | verified   |      | DNN"
    "7.6       | 9.0 9.2 10.0 10.1 10.2 | 30-75  | verified   |      | DNN"
    "8.0       | 10.1 10.2              | 30-75  | verified   |      | DNN"
    "8.1-8.4   | 10.2                   | 30-75  | unverified |      | DNN SPACK"
    "8.5-8.7   | 10.2                   | -75    | unverified |      | REDIST"
    "8.0-8.5   | 11                     | 35-86  | verified   |      | DNN"
    "8.6-8.7   | 11                     | 35-90  | verified   |      | REDIST NIXPKGS"
    "8.8-8.9   | 11 12                  | 50-90  | verified   |      | DNN REDIST"
    "9.0-9.6   | 11 12                  | 50-90  | verified   |      | DNN REDIST"
    "9.7-9.10  | 11                     | 50-90  | verified   |      | DNN REDIST"
    "9.7-9.10  | 12                     | 50-120 | verified   |      | DNN REDIST"
    "9.11      | 12                     | 75-120 | verified   |      | REDIST DNN911"
    "9.12-9.29 | 12 13                  | 75-    | verified   |      | DNN NIXPKGS FILES"
)
# gersemi: on

function(_gpustack_CUDNN_static_items out_items out_needs out_system candidate)
  _gpustack_get(${candidate} library version major part_files)
  set(items "${library}")
  list(REMOVE_ITEM items "" ${part_files})
  # Up to 8.2 the plain archive holds every part. Engines register themselves when the program
  # starts, so nothing refers to them and the linker has to be told to keep them.
  if(part_files AND (major GREATER 8 OR NOT items))
    list(APPEND items -Wl,--whole-archive ${part_files} -Wl,--no-whole-archive)
  endif()
  set(needs "")
  if(major GREATER 8)
    set(needs cublasLt nvrtc nvrtc-builtins nvptxcompiler)
  elseif(major EQUAL 8)
    set(needs cublas cublasLt)
  endif()
  if(version VERSION_GREATER_EQUAL 8.3)
    set(${out_system} z PARENT_SCOPE)
  endif()
  set(${out_needs} ${needs} culibos PARENT_SCOPE)
  set(${out_items} "${items}" PARENT_SCOPE)
endfunction()
