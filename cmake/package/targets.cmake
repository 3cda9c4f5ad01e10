# The GpuStack:: targets. They are global, since a tree has one toolkit and one copy of a library.

# A target that only links the further arguments. Like the others here, it may exist already, from a
# library that was exported with FIND_ONLY.
function(_gpustack_add_group target)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
  endif()
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
endfunction()

# Makes the users of `target` search `directory`, which is in the build tree, before any system one.
function(_gpustack_include_first target directory)
  set(option "-I${directory}")
  if(directory MATCHES ",")
    # nvcc splits a value at a comma, unless it sees quotes around it.
    set(quote "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:\">")
    set(option "-I${quote}${directory}${quote}")
  endif()
  set_property(TARGET ${target} PROPERTY INTERFACE_COMPILE_OPTIONS "${option}")
endfunction()

# CMake leaves nvcc's own directories out of a CUDA program's RUNPATH, and links it with -lcudart.
# Sets `out` to the link to `file`.
function(_gpustack_link_shared_runtime out file)
  _gpustack_get(stack runtime_name)
  _gpustack_home(home)
  set(directory "${home}/cuda/lib")
  _gpustack_write_links("${directory}" "${runtime_name};libcudart.so" "${file};${file}")
  set_property(TARGET GpuStack::_shared_runtime PROPERTY INTERFACE_LINK_DIRECTORIES "${directory}")
  set(${out} "${directory}/${runtime_name}" PARENT_SCOPE)
endfunction()

# From the record `stack`.
function(_gpustack_add_toolkit_targets)
  _gpustack_get(stack include_dirs shared_runtime static_runtime runtime_file)
  # The toolkit's headers, with CCCL's where CUDA 13 moved them.
  list(GET include_dirs 0 first)
  if(IS_DIRECTORY "${first}/cccl")
    list(APPEND include_dirs "${first}/cccl")
  endif()
  _gpustack_add_group(GpuStack::_headers GpuStack::config)
  set_property(TARGET GpuStack::_headers PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${include_dirs}")

  # A toolkit with only one kind of runtime uses it for both.
  set(shared GpuStack::_static_runtime)
  set(static GpuStack::_shared_runtime)
  if(NOT shared_runtime STREQUAL "")
    set(shared GpuStack::_shared_runtime)
    if(WIN32)
      _gpustack_add_shared_target(${shared} "${shared_runtime}" "${runtime_file}" GLOBAL)
    else()
      _gpustack_add_shared_target(${shared} "${shared_runtime}" "" GLOBAL)
      _gpustack_link_shared_runtime(unused "${runtime_file}")
    endif()
  endif()
  if(NOT static_runtime STREQUAL "")
    set(static GpuStack::_static_runtime)
    if(NOT TARGET ${static})
      add_library(${static} STATIC IMPORTED GLOBAL)
    endif()
    set_property(TARGET ${static} PROPERTY IMPORTED_LOCATION "${static_runtime}")
    if(NOT WIN32)
      set_property(TARGET ${static} PROPERTY INTERFACE_LINK_LIBRARIES pthread dl rt)
    endif()
  endif()
  # The kind that the target being linked is to get; see runtime.cmake.
  set(ours "$<GENEX_EVAL:$<TARGET_PROPERTY:_gpustack_runtime>>")
  set(cmakes "$<GENEX_EVAL:$<TARGET_PROPERTY:CUDA_RUNTIME_LIBRARY>>")
  set(kind "$<UPPER_CASE:$<IF:$<BOOL:${ours}>,${ours},${cmakes}>>")
  _gpustack_add_group(
    GpuStack::cuda GpuStack::_headers "$<$<STREQUAL:${kind},SHARED>:${shared}>"
    "$<$<OR:$<STREQUAL:${kind},STATIC>,$<STREQUAL:${kind},>>:${static}>"
  )
endfunction()

# A library that is found later brings its own headers.
function(_gpustack_add_headers_target name candidate)
  _gpustack_get(${candidate} include library version)
  _gpustack_save(found_${name}_HEADERS version)
  string(TOLOWER "${name}" lower)
  set(target GpuStack::${lower}_headers)
  _gpustack_home(home)
  _gpustack_forward_headers("${home}/${lower}/include" ${name} "${include}" "${library}")
  _gpustack_add_group(${target} GpuStack::_headers)
  _gpustack_include_first(${target} "${home}/${lower}/include")
  # If that is a toolkit's include directory, it may be another toolkit's.
  if(NOT EXISTS "${include}/cuda_runtime.h" AND NOT include MATCHES "..[,:]")
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${include}")
  endif()
endfunction()

# Imports the shared library `file`, called `stem` in file names. It links the further arguments.
function(_gpustack_add_library_target target candidate stem file)
  _gpustack_get(${candidate} name major)
  _gpustack_dll_of(dll ${name} "${file}" ${stem} ${major})
  _gpustack_add_shared_target(${target} "${file}" "${dll}" GLOBAL)
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
endfunction()

# For the candidate, with its parts and components. The library must always bring `further_files` along,
# and is known to load those in `loaded`.
function(_gpustack_add_library_targets name candidate further_files loaded)
  _gpustack_get(${name} STEM RUNTIMES PART_ORDER)
  _gpustack_get(${candidate} library dll root parts part_files components component_stems component_files)
  set_property(GLOBAL PROPERTY _GpuStack_${name}_root "${root}") # For the find modules.
  string(TOLOWER "${name}" lower)
  set(target GpuStack::${lower})
  set(files "${library};${dll};${component_files}")
  _gpustack_save(found_${name} target files)
  _gpustack_add_headers_target(${name} ${candidate})

  _gpustack_is_static(is_static "${library}")
  _gpustack_stem_of(own_stem ${name} "${library}")
  if(is_static)
    _gpustack_static_items(items ${name} ${candidate} GpuStack::cuda)
    _gpustack_add_group(${target} ${target}_headers ${items})
  elseif(own_stem STREQUAL STEM)
    _gpustack_always_linked(always ${further_files})
    _gpustack_add_library_target(${target} ${candidate} ${STEM} "${library}" ${target}_headers GpuStack::cuda ${always})
  endif()
  set(all ${target})
  foreach(part file IN ZIP_LISTS parts part_files)
    if(is_static)
      # The archives work only together, and must be linked once.
      _gpustack_add_group(${target}_${part} ${target})
    else()
      _gpustack_add_library_target(${target}_${part} ${candidate} ${STEM}_${part} "${file}" ${target})
      list(APPEND all ${target}_${part})
    endif()
  endforeach()
  if(PART_ORDER)
    _gpustack_add_group(${target}_all ${all})
  endif()
  foreach(component stem file IN ZIP_LISTS components component_stems component_files)
    string(TOLOWER "${component}" suffix)
    # A runtime takes the library's place, and must not be linked together with it.
    set(needs ${target})
    if("${component} ${stem}" IN_LIST RUNTIMES OR NOT TARGET ${target})
      set(needs ${target}_headers GpuStack::cuda)
    endif()
    _gpustack_add_library_target(${target}_${suffix} ${candidate} ${stem} "${file}" ${needs})
    if(stem STREQUAL own_stem)
      _gpustack_set(found_${name} target ${target}_${suffix})
    endif()
  endforeach()
  if(COMMAND _gpustack_${name}_package_targets)
    cmake_language(CALL _gpustack_${name}_package_targets ${candidate} "${loaded}")
  endif()
  _gpustack_reconfigure_on(${name} ${candidate})
endfunction()
