# What must happen before and after CMake enables CUDA, whoever asks it to. The macros set variables in
# the scope that called the present function. Meanwhile, the run's `enabler` is `own` or `other`.

# Not every host compiler serves an old standard, which the project may have set since its find_package().
function(_gpustack_choose_host_for_the_standard)
  _gpustack_get(stack needs_cxx14)
  _gpustack_describe_standard(line)
  if(NOT needs_cxx14 OR line STREQUAL "" OR CMAKE_CUDA_COMPILER_LOADED)
    return()
  endif()
  _gpustack_get(run first_request last_request is_steered)
  _gpustack_ask(answer survey "${first_request}${line}")
  _gpustack_get(${answer} can_enable_cuda)
  if(is_steered AND NOT can_enable_cuda)
    return() # Someone else's standard gives way.
  endif()
  _gpustack_set(run last_request "${last_request}${line}")
  set(
    fields
    can_enable_cuda
    host_compiler
    host_path
    host_has_older_runtime
    needs_cxx14
  )
  _gpustack_get(${answer} ${fields})
  _gpustack_save(stack ${fields})
  if(is_steered)
    message(
      STATUS
      "GpuStack: for the project's old C++ standard, the host compiler is ${host_path}"
    )
  else()
    _gpustack_print(${answer} notes)
  endif()
endfunction()

# enable_language() cannot be caught, and a trial of our own would slow every healthy run. So this is
# called as CMake's own checks give their results, and repeats one that has failed, to name the cause.
function(_gpustack_on_cmakes_check variable access value)
  _gpustack_get(run enabler first_request)
  set(failure "^READ_ACCESS FALSE")
  if(variable MATCHES "RESULT$")
    set(failure "^MODIFIED_ACCESS [^0]")
  endif()
  if(NOT enabler OR NOT "${access} ${value}" MATCHES "${failure}")
    return()
  endif()
  _gpustack_describe_compilers(compilers)
  _gpustack_get(stack first_architecture)
  _gpustack_put(compilers trial.architecture ${first_architecture})
  _gpustack_ask(answer trial "${first_request}${compilers}")
  _gpustack_get(${answer} can_enable_cuda errors)
  if(NOT can_enable_cuda)
    _gpustack_set(run enabler "")
    _gpustack_publish_report(${answer})
    message(FATAL_ERROR "${errors}")
  endif()
endfunction()

macro(_gpustack_before_enabling)
  _gpustack_get(stack compiler compiler_is_clang host_compiler root first_architecture)
  _gpustack_get(stack nvcc_misses_libraries)
  # CMake keeps the directories of nvcc's link line, as seen while enabling, for every later link.
  if(nvcc_misses_libraries)
    _gpustack_link_toolkit(toolkit_links)
    _gpustack_set(run users_nvcc_flags "$ENV{NVCC_APPEND_FLAGS}")
    _gpustack_save(run toolkit_links)
    set(ENV{NVCC_APPEND_FLAGS} "$ENV{NVCC_APPEND_FLAGS} -L\"${toolkit_links}\"")
  endif()
  variable_watch(CMAKE_CUDA_COMPILER_ID_RESULT _gpustack_on_cmakes_check)
  variable_watch(CMAKE_CUDA_ABI_COMPILED _gpustack_on_cmakes_check)
  if(CMAKE_GENERATOR MATCHES "^Visual")
    # It takes no compiler.
  elseif("${CMAKE_CUDA_COMPILER}|$ENV{CUDACXX}" MATCHES "^((.*-)?NOTFOUND)?\\|$|/gpustack-prefix-")
    _gpustack_impose_compiler()
  endif()
  if(NOT CMAKE_CUDA_HOST_COMPILER AND NOT host_compiler STREQUAL "")
    set(CMAKE_CUDA_HOST_COMPILER "${host_compiler}" PARENT_SCOPE)
  endif()
  if(compiler_is_clang AND NOT CUDAToolkit_ROOT)
    set(CUDAToolkit_ROOT "${root}" PARENT_SCOPE)
  endif()
  # CMake's own checks compile for every entry, and older releases refuse some spellings.
  set(CMAKE_CUDA_ARCHITECTURES "${first_architecture}" PARENT_SCOPE)
endmacro()

# CMake deletes the cache if its entry differs from the compiler in use.
macro(_gpustack_impose_compiler)
  _gpustack_get(stack compiler)
  set(CMAKE_CUDA_COMPILER "${compiler}" PARENT_SCOPE)
  if(DEFINED CACHE{CMAKE_CUDA_COMPILER})
    set_property(CACHE CMAKE_CUDA_COMPILER PROPERTY VALUE "${compiler}")
  endif()
endmacro()

macro(_gpustack_after_enabling)
  _gpustack_get(run toolkit_links users_nvcc_flags)
  _gpustack_get(stack nvcc_misses_libraries host_has_older_runtime)
  if(NOT toolkit_links STREQUAL "")
    set(ENV{NVCC_APPEND_FLAGS} "${users_nvcc_flags}")
  elseif(nvcc_misses_libraries)
    _gpustack_link_toolkit(unused) # A later run may have another prefix.
  endif()
  _gpustack_set(run toolkit_links "")
  _gpustack_set(run enabler "")
  _gpustack_set(run has_own_link_line TRUE)
  # CMake puts the host compiler's directories on every link line with CUDA in it, and links a program
  # of CUDA alone with that compiler. Its libstdc++ cannot serve objects of a newer C++ compiler.
  if(host_has_older_runtime AND CMAKE_CXX_COMPILER_LOADED)
    set(kept "")
    foreach(each IN LISTS CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES)
      if(each IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES OR NOT EXISTS "${each}/libstdc++.so")
        list(APPEND kept "${each}")
      endif()
    endforeach()
    set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "${kept}" PARENT_SCOPE)
    set(CMAKE_CUDA_HOST_LINK_LAUNCHER "${CMAKE_CXX_COMPILER}" PARENT_SCOPE)
  endif()
endmacro()

# CMake has no hook for someone else's enable_language(CUDA). But its first look at CMAKE_CUDA_COMPILER
# begins one, and the other two variables end one: in a tree that knows its compiler, and in a new one.
function(_gpustack_watch_enabling)
  _gpustack_get(run watches_enabling)
  if(NOT watches_enabling)
    _gpustack_set(run watches_enabling TRUE)
    variable_watch(CMAKE_CUDA_COMPILER _gpustack_on_cuda_compiler)
    variable_watch(CMAKE_CUDA_INFORMATION_LOADED _gpustack_on_cuda_enabled)
    variable_watch(__CMAKE_CUDA_COMPILER_OUTPUT _gpustack_on_cuda_enabled)
  endif()
endfunction()

macro(_gpustack_begin_others_enabling)
  _gpustack_set(run enabler other)
  _gpustack_set(run others_architectures "${CMAKE_CUDA_ARCHITECTURES}")
  _gpustack_choose_host_for_the_standard()
  _gpustack_before_enabling()
endmacro()

# Sets `out` to whether that access to a variable ends someone else's enabling. If it does,
# CMAKE_CUDA_ARCHITECTURES is again what they had set.
function(_gpustack_ends_others_enabling out access)
  _gpustack_get(run enabler others_architectures)
  set(${out} FALSE PARENT_SCOPE)
  if(access STREQUAL "CMAKE_CUDA_INFORMATION_LOADED MODIFIED_ACCESS" AND NOT enabler)
    set(${out} TRUE PARENT_SCOPE)
  elseif("${access} ${enabler}" STREQUAL "__CMAKE_CUDA_COMPILER_OUTPUT REMOVED_ACCESS other")
    set(${out} TRUE PARENT_SCOPE)
    set(CMAKE_CUDA_ARCHITECTURES "${others_architectures}" PARENT_SCOPE)
  endif()
endfunction()

function(_gpustack_on_cuda_compiler variable access value file)
  _gpustack_get(run enabler)
  _gpustack_get(stack can_enable_cuda)
  if(enabler OR NOT can_enable_cuda)
    return()
  elseif(file MATCHES "/CMakeDetermineCUDACompiler.cmake$")
    _gpustack_begin_others_enabling()
  elseif("${access} ${value}" MATCHES "^MODIFIED_ACCESS .*/gpustack-prefix-")
    _gpustack_impose_compiler() # The tree must outlast the prefix.
  endif()
endfunction()

function(_gpustack_on_cuda_enabled variable access)
  _gpustack_ends_others_enabling(is_end "${variable} ${access}")
  if(is_end)
    _gpustack_after_enabling()
    _gpustack_get(stack architectures)
    if(NOT "${CMAKE_CUDA_ARCHITECTURES}" STREQUAL "")
      set(architectures "${CMAKE_CUDA_ARCHITECTURES}")
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" PARENT_SCOPE)
  endif()
endfunction()
