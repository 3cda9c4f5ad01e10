# What waits until the whole tree is configured: the config header, and a last look at the
# architectures and the compiler, which any later package may have changed.

# Marks the present directory, and the present request, for that last look.
function(_gpustack_check_at_the_end quietly)
  _gpustack_recall(request)
  _gpustack_remember(last_good_request "${request}")
  set_property(GLOBAL APPEND PROPERTY _gpustack_directories "${CMAKE_CURRENT_BINARY_DIR}")
  if(NOT quietly)
    _gpustack_remember(may_speak TRUE)
  endif()
endfunction()

function(_gpustack_write_config_header)
  _gpustack_recall(libraries cuda_version architectures min_capability)
  set(CUDA_version "${cuda_version}")
  set(versions "")
  foreach(name IN ITEMS CUDA ${libraries})
    if(NOT name STREQUAL "CUDA")
      _gpustack_recall(${name}_version)
    endif()
    string(TOUPPER "${name}" upper)
    string(COMPARE NOTEQUAL "${${name}_version}" "" have)
    string(REGEX MATCHALL "[0-9]+" numbers "${${name}_version}.0.0.0")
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
    "${CMAKE_BINARY_DIR}/gpustack/include/gpustack/config.h"
    @ONLY
    NO_SOURCE_PERMISSIONS
  )
endfunction()

function(_gpustack_check_final_state)
  _gpustack_recall(directories architectures compiler last_good_request may_speak)
  _gpustack_remember(request "${last_good_request}")
  list(REMOVE_DUPLICATES directories)
  set(changed FALSE)
  foreach(directory IN LISTS directories)
    foreach(name IN ITEMS COMPILER_LOADED COMPILER ARCHITECTURES)
      get_directory_property(${name} DIRECTORY "${directory}" DEFINITION CMAKE_CUDA_${name})
    endforeach()
    if(COMPILER_LOADED AND NOT ARCHITECTURES STREQUAL architectures)
      _gpustack_put(architectures.final "${ARCHITECTURES}")
      set(changed TRUE)
    endif()
    if(COMPILER_LOADED AND NOT COMPILER STREQUAL compiler)
      set(changed TRUE)
    endif()
  endforeach()
  if(NOT changed)
    return()
  endif()
  _gpustack_put_fixed_choices()
  _gpustack_put_enabled_compiler()
  _gpustack_run_probe(final)
  include("${answer_file}")
  _gpustack_publish_report("${answer_file}")
  set(_gpustack_answer_summary "")
  set(_gpustack_answer_notes "")
  if(may_speak)
    _gpustack_print_answer()
  endif()
  if(NOT _gpustack_answer_errors STREQUAL "")
    message(SEND_ERROR "${_gpustack_answer_errors}")
  endif()
endfunction()

function(_gpustack_finish)
  _gpustack_recall(root)
  if(NOT root STREQUAL "")
    _gpustack_write_config_header()
    _gpustack_check_final_state()
  endif()
endfunction()
