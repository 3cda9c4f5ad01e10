# <gpustack/config.h> and <gpustack/check.h>, and the targets that give them.

# An imported target's directories reach nvcc as -isystem=<path>, which ccache does not make relative
# to its base_dir. So this one, which is in the build tree, must be passed with -I.
function(_gpustack_give_header include)
  _gpustack_add_group(GpuStack::config)
  if(CMAKE_VERSION VERSION_LESS 3.23 OR include MATCHES ",")
    _gpustack_include_first(GpuStack::config "${include}")
    return()
  endif()
  set_property(TARGET GpuStack::config PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${include}")
  if(CMAKE_VERSION VERSION_LESS 3.25)
    set_property(TARGET GpuStack::config PROPERTY IMPORTED_NO_SYSTEM TRUE)
  else()
    set_property(TARGET GpuStack::config PROPERTY SYSTEM FALSE)
  endif()
endfunction()

# The check's own headers are copied, so that their path is as plain as the build tree's.
function(_gpustack_give_check)
  _gpustack_home(home)
  _gpustack_listable(runtime "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime")
  _gpustack_match(headers "${runtime}" "*.h")
  foreach(header IN LISTS headers)
    cmake_path(GET header FILENAME name)
    file(READ "${header}" text)
    _gpustack_write_if_changed("${home}/check/gpustack/${name}" "${text}")
  endforeach()
  _gpustack_add_group(GpuStack::check GpuStack::config ${CMAKE_DL_LIBS})
  _gpustack_include_first(GpuStack::check "${home}/check")
endfunction()

# Writes the header for what has been found so far, which try_compile() may need.
function(_gpustack_write_header_so_far)
  _gpustack_home(home)
  set(include "${home}/so-far")
  _gpustack_get(package libraries)
  _gpustack_get(stack version architectures min_capability)
  _gpustack_get(run goes_without_cuda)
  if(goes_without_cuda OR version STREQUAL "")
    set(version "")
    set(architectures "")
    set(min_capability 0)
  endif()
  set(versions "")
  foreach(name IN ITEMS CUDA ${libraries} CUDNN_HEADERS NCCL_HEADERS)
    if(NOT name STREQUAL "CUDA")
      _gpustack_get(found_${name} version)
    endif()
    string(TOUPPER "${name}" upper)
    string(COMPARE NOTEQUAL "${version}" "" have)
    string(REGEX MATCHALL "[0-9]+" numbers "${version}.0.0.0")
    list(POP_FRONT numbers major minor patch)
    set(prefix GPUSTACK_${upper}_VERSION)
    string(
      APPEND versions
      "#define GPUSTACK_HAVE_${upper} ${have}\n"
      "#define ${prefix}_MAJOR ${major}\n#define ${prefix}_MINOR ${minor}\n#define ${prefix}_PATCH ${patch}\n"
      "#define GPUSTACK_${upper}_AT_LEAST(x, y, z) GPUSTACK_DETAIL_AT_LEAST(${have}, ${prefix}, x, y, z)\n\n"
    )
  endforeach()
  configure_file(
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/config.h.in"
    "${include}/gpustack/config.h"
    @ONLY
    NO_SOURCE_PERMISSIONS
  )
  _gpustack_give_header("${include}")
  _gpustack_give_check()
endfunction()

# As the run ends, gives the build a copy, which is touched only if the final text differs.
function(_gpustack_write_final_header)
  _gpustack_home(home)
  file(READ "${home}/so-far/gpustack/config.h" text)
  set(include "${home}/include")
  _gpustack_write_if_changed("${include}/gpustack/config.h" "${text}")
  _gpustack_give_header("${include}")
endfunction()
