# The GpuStack:: targets. They are global, since a tree has one toolkit and one copy of a library.

function(_gpustack_add_toolkit_targets)
  set(include "${CMAKE_BINARY_DIR}/gpustack/include")
  file(MAKE_DIRECTORY "${include}")
  add_library(GpuStack::config INTERFACE IMPORTED GLOBAL)
  set_property(TARGET GpuStack::config PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${include}")

  # The toolkit's headers, with CCCL's where CUDA 13 moved them.
  set(includes ${_gpustack_answer_include_dirs})
  list(GET includes 0 first)
  if(IS_DIRECTORY "${first}/cccl")
    list(APPEND includes "${first}/cccl")
  endif()
  add_library(GpuStack::_headers INTERFACE IMPORTED GLOBAL)
  set_target_properties(
    GpuStack::_headers
    PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${includes}" INTERFACE_LINK_LIBRARIES GpuStack::config
  )

  # A toolkit with only one kind of runtime uses it for both.
  set(shared GpuStack::_static_runtime)
  set(static GpuStack::_shared_runtime)
  if(NOT _gpustack_answer_shared_runtime STREQUAL "")
    set(shared GpuStack::_shared_runtime)
    set(dll "")
    if(WIN32)
      set(dll "${_gpustack_answer_CUDA_runtime_paths}")
    endif()
    _gpustack_import_shared(${shared} "${_gpustack_answer_shared_runtime}" "${dll}" GLOBAL)
    if(NOT WIN32)
      _gpustack_link_shared_runtime(${shared})
    endif()
  endif()
  if(NOT _gpustack_answer_static_runtime STREQUAL "")
    set(static GpuStack::_static_runtime)
    add_library(${static} STATIC IMPORTED GLOBAL)
    set_property(TARGET ${static} PROPERTY IMPORTED_LOCATION "${_gpustack_answer_static_runtime}")
    if(NOT WIN32)
      set_property(TARGET ${static} PROPERTY INTERFACE_LINK_LIBRARIES pthread dl rt)
    endif()
  endif()
  # The property of the target that is being linked decides, so that a link has one runtime.
  set(kind "$<UPPER_CASE:$<GENEX_EVAL:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>>")
  add_library(GpuStack::cuda INTERFACE IMPORTED GLOBAL)
  set_property(
    TARGET GpuStack::cuda
    PROPERTY
      INTERFACE_LINK_LIBRARIES
        GpuStack::_headers
        "$<$<STREQUAL:${kind},SHARED>:${shared}>"
        "$<$<OR:$<STREQUAL:${kind},STATIC>,$<STREQUAL:${kind},>>:${static}>"
  )
endfunction()

# The order of include folders cannot choose between two copies of a header, since nvcc and other
# targets add folders of their own. Forwarding headers in a folder passed with -I can.
function(_gpustack_forward_headers folder include pattern)
  _gpustack_glob(headers "${include}" "${pattern}")
  # cudnn-frontend is another project, which may be installed in the same folder.
  list(FILTER headers EXCLUDE REGEX "/cudnn_(frontend[^/]*|backend_base\\.h)$")
  set(names "")
  foreach(header IN LISTS headers)
    get_filename_component(name "${header}" NAME)
    list(APPEND names "${name}")
    set(quoted "\"${header}\"")
    if(header MATCHES "\"")
      set(quoted "<${header}>")
    endif()
    _gpustack_write_if_changed(
      "${folder}/${name}" "#ifdef __GNUC__\n#pragma GCC system_header\n#endif\n#include ${quoted}\n"
    )
  endforeach()
  _gpustack_keep_only("${folder}" "${names}")
endfunction()

function(_gpustack_add_library_targets component)
  _gpustack_recall(${component}_choice)
  foreach(field IN ITEMS include library dll version)
    get_property(${field} GLOBAL PROPERTY _gpustack_${component}_${${component}_choice}_${field})
  endforeach()
  string(TOLOWER "${component}" name)
  set(headers_target GpuStack::${name}_headers)
  set(pattern "${name}*.h")
  if(component STREQUAL "TensorRT")
    set(headers_target GpuStack::_tensorrt_headers)
    set(pattern "Nv*.h")
  endif()

  set(forwarding "${CMAKE_BINARY_DIR}/gpustack/${name}/include")
  _gpustack_forward_headers("${forwarding}" "${include}" "${pattern}")
  add_library(${headers_target} INTERFACE IMPORTED GLOBAL)
  set_target_properties(
    ${headers_target}
    PROPERTIES
      INTERFACE_COMPILE_OPTIONS "-I${forwarding}"
      INTERFACE_LINK_LIBRARIES GpuStack::_headers
  )
  # If that is a toolkit's include folder, it may be another toolkit's.
  if(NOT EXISTS "${include}/cuda_runtime.h")
    set_property(TARGET ${headers_target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${include}")
  endif()

  if(library MATCHES "(_static[^/]*|\\.a)$")
    add_library(GpuStack::${name} INTERFACE IMPORTED GLOBAL)
    _gpustack_static_link_items(items ${component} "${library}" "${version}" GpuStack::cuda)
  else()
    _gpustack_import_shared(GpuStack::${name} "${library}" "${dll}" GLOBAL)
    set(items GpuStack::cuda)
  endif()
  set_property(
    TARGET GpuStack::${name}
    PROPERTY INTERFACE_LINK_LIBRARIES ${headers_target} ${items}
  )
  _gpustack_depend_on(${component} "${include}" "${library}")
endfunction()
