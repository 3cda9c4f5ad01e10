# The GpuStack:: targets. They are global, since a tree has one toolkit and one copy of a library.

function(_gpustack_add_toolkit_targets)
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
    _gpustack_add_shared_target(${shared} "${_gpustack_answer_shared_runtime}" "${dll}" GLOBAL)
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

# The order of include directories cannot choose between two copies of a header, since nvcc and other
# targets add directories of their own. Forwarding headers in a directory passed with -I can.
function(_gpustack_forward_headers directory include library)
  _gpustack_match(headers "${include}" ${lib_HEADERS})
  # Newer files may have older dates, so it is this stamp that recompiles what includes them.
  _gpustack_match(telling "${include}" ${lib_VERSION_HEADERS})
  _gpustack_watch(${telling} ${library})
  _gpustack_fingerprint(stamp ${telling} ${library})
  string(MD5 stamp "${stamp}")
  set(contents "${stamp};${headers}")
  if(EXISTS "${directory}/.contents")
    file(READ "${directory}/.contents" written)
    if(written STREQUAL contents)
      return()
    endif()
  endif()
  set(names "")
  foreach(header IN LISTS headers)
    cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${include}" OUTPUT_VARIABLE name)
    if(lib_FOREIGN_HEADERS AND name MATCHES "${lib_FOREIGN_HEADERS}")
      continue()
    endif()
    list(APPEND names "${name}")
    set(quoted "\"${header}\"")
    if(header MATCHES "\"")
      set(quoted "<${header}>")
    endif()
    set(content "#include ${quoted}\n")
    if(include MATCHES "..[,:]")
      # Make cannot depend on such a path, and nvcc splits it.
      file(READ "${header}" content)
    endif()
    _gpustack_write_if_changed("${directory}/${name}" "/* ${stamp} */\n#ifdef __GNUC__\n#pragma GCC system_header\n#endif\n${content}"
    )
  endforeach()
  _gpustack_keep_only("${directory}" "${names}" "*/*")
  file(WRITE "${directory}/.contents" "${contents}")
endfunction()

# For that candidate of the component, whose data has been read. A library that is found later brings
# its own headers.
function(_gpustack_add_headers_target component number)
  foreach(field IN ITEMS include library version)
    get_property(${field} GLOBAL PROPERTY _gpustack_${component}_${number}_${field})
  endforeach()
  _gpustack_remember(${component}_HEADERS_version "${version}")
  string(TOLOWER "${component}" name)
  set(forwarding "${CMAKE_BINARY_DIR}/gpustack/${name}/include")
  _gpustack_forward_headers("${forwarding}" "${include}" "${library}")
  if(NOT TARGET GpuStack::${name}_headers)
    add_library(GpuStack::${name}_headers INTERFACE IMPORTED GLOBAL)
  endif()
  set_target_properties(
    GpuStack::${name}_headers
    PROPERTIES
      INTERFACE_COMPILE_OPTIONS "-I${forwarding}"
      INTERFACE_LINK_LIBRARIES GpuStack::_headers
  )
  # If that is a toolkit's include directory, it may be another toolkit's.
  if(NOT EXISTS "${include}/cuda_runtime.h" AND NOT include MATCHES "..[,:]")
    set_property(
      TARGET GpuStack::${name}_headers
      PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${include}"
    )
  endif()
endfunction()

# Imports the shared library `file`, called `stem` in file names. It links the further arguments.
function(_gpustack_add_library_target target stem file)
  _gpustack_dll_of(dll "${file}" ${stem} ${major})
  _gpustack_add_shared_target(${target} "${file}" "${dll}" GLOBAL)
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
endfunction()

# The library with all of its sub-libraries.
function(_gpustack_add_parts_target target)
  set(items ${target})
  if(NOT is_static)
    _gpustack_parts_of("${library}" ${major})
    foreach(part file IN ZIP_LISTS parts part_files)
      _gpustack_add_library_target(GpuStack::_${lib_STEM}_${part} ${lib_STEM}_${part} "${file}")
      list(APPEND items GpuStack::_${lib_STEM}_${part})
    endforeach()
  endif()
  add_library(${target}_all INTERFACE IMPORTED GLOBAL)
  set_property(TARGET ${target}_all PROPERTY INTERFACE_LINK_LIBRARIES ${items})
endfunction()

function(_gpustack_add_library_targets component)
  _gpustack_recall(${component}_choice)
  foreach(
    field
    IN
    ITEMS include library dll version root
  )
    get_property(${field} GLOBAL PROPERTY _gpustack_${component}_${${component}_choice}_${field})
  endforeach()
  string(REGEX MATCH "^[0-9]+" major "${version}")
  set_property(GLOBAL PROPERTY _GpuStack_${component}_root "${root}") # For the find modules.
  _gpustack_is_static(is_static "${library}")
  _gpustack_read_library(${component})
  if(is_static OR WIN32)
    _gpustack_read_surroundings()
    _gpustack_begin_search(${component})
  endif()
  string(TOLOWER "${component}" name)
  set(target GpuStack::${name})
  _gpustack_add_headers_target(${component} ${${component}_choice})
  _gpustack_remember(${component}_target ${target})

  _gpustack_stem_of(own_stem "${library}")
  if(is_static)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    _gpustack_static_items(items "${library}" "${version}" GpuStack::cuda)
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${target}_headers ${items})
  elseif(own_stem STREQUAL lib_STEM)
    _gpustack_always_linked(always ${_gpustack_answer_${component}_to_name})
    _gpustack_add_library_target(${target} ${lib_STEM} "${library}" ${target}_headers GpuStack::cuda ${always})
  endif()
  if(lib_PART_ORDER)
    _gpustack_add_parts_target(${target})
  endif()
  _gpustack_components_of("${library}" ${major})
  _gpustack_remember(${component}_files "${library};${dll};${component_files}")
  foreach(part stem file IN ZIP_LISTS components component_stems component_files)
    string(TOLOWER "${part}" suffix)
    # A runtime takes the library's place, and must not be linked together with it.
    set(needs ${target})
    if("${part} ${stem}" IN_LIST lib_RUNTIMES OR NOT TARGET ${target})
      set(needs ${target}_headers GpuStack::cuda)
    endif()
    _gpustack_add_library_target(${target}_${suffix} ${stem} "${file}" ${needs})
    if(stem STREQUAL own_stem)
      _gpustack_remember(${component}_target ${target}_${suffix})
    endif()
  endforeach()
  _gpustack_reconfigure_on("${include}" "${library}")
endfunction()
