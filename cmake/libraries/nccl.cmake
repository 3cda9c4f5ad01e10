# gersemi: off
_gpustack_library(NCCL
  STEM nccl  HEADER nccl.h
  HEADERS "nccl*.h" nccl_device
  VERSION_MACROS NCCL_MAJOR NCCL_MINOR NCCL_PATCH
  ROOT_VARIABLES NCCL_ROOT_DIR NCCL_HOME
  HINT_VARIABLES NCCL_PATH NCCL_INSTALL_PATH
  BASE_DIRECTORIES "comm_libs/{cuda}.*/nccl" comm_libs/nccl
  WHEEL "nvidia-nccl-cu{cuda}"  WHEEL_DIRECTORIES nvidia/nccl
  TARGETS NCCL::nccl NCCL::NCCL nccl::nccl
  VERSION_TEXT "NCCL version"
  TRAITS own-runtime open-source
  NEWEST 2.32
  RELEASES
    # releases   built for CUDA      GPUs    certainty    needs  sources
    "2.3-2.4   | 9.0 9.2 10.0 10.1 | 30-75 | unverified |      | NCCLSRC"
    "2.5-2.8   | 10.0 10.1 10.2    | 35-75 | unverified |      | NCCLSRC"
    "2.9-2.15  | 10.2              | 35-75 | unverified |      | NCCLSRC FILES"
    "2.7-2.14  | 11                | 35-86 | verified   |      | NCCLSRC FILES"
    "2.15-2.27 | 11                | 35-90 | verified   |      | NCCLSRC FILES"
    "2.16-2.24 | 12                | 50-90 | verified   |      | NCCLSRC FILES"
    "2.25-2.27 | 12                | 50-   | verified   |      | NCCLSRC"
    "2.28-2.32 | 12                | 60-   | verified   |      | NCCLSRC FILES"
    "2.27-2.32 | 13                | 75-   | verified   |      | NCCLSRC FILES"
)
# gersemi: on

# NCCL 1 has its version only in the name of its shared library.
function(_gpustack_NCCL_version out include file_version)
  if(file_version MATCHES "^1\\.[0-9]+\\.[0-9]+")
    set(${out} "${CMAKE_MATCH_0}" PARENT_SCOPE)
  elseif(file_version MATCHES "^(1(\\.|$)|$)")
    set(${out} 1.0.0 PARENT_SCOPE)
  endif()
endfunction()

# If NCCL's own config came first, the results must describe the copy that its target links.
function(_gpustack_NCCL_before_module)
  if(TARGET NCCL::nccl AND NCCL_CONFIG MATCHES "^(.*)/lib[^/]*(/[^/]+)?/cmake/[^/]+/[^/]+$")
    set(NCCL_ROOT "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
endfunction()

# That config stops with an error if it finds only some of its targets defined.
function(_gpustack_NCCL_module_targets candidate)
  _gpustack_get(${candidate} include library major)
  cmake_path(GET library PARENT_PATH directory)
  _gpustack_static_library(library "${directory}" nccl ${major})
  if(NOT library STREQUAL "")
    _gpustack_new_record(archive candidate)
    _gpustack_save(${archive} library)
    _gpustack_static_items(items NCCL ${archive} "")
    _gpustack_module_group(NCCL::nccl_static "${include}" ${items})
  endif()
endfunction()
