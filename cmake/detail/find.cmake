# One call of find_package(GpuStack): ask the probe, keep what it chose, publish the results.

# The component that a name means, in any letter case; empty if none.
function(_gpustack_component_named out name)
  _gpustack_recall(libraries)
  string(TOUPPER "${name}" upper)
  string(TOUPPER "${libraries}" uppers)
  list(FIND uppers "${upper}" index)
  set(component "")
  if(index GREATER_EQUAL 0)
    list(GET libraries ${index} component)
  endif()
  set(${out} "${component}" PARENT_SCOPE)
endfunction()

# Numbers this call. The first also starts the run.
function(_gpustack_count_call out)
  _gpustack_recall(calls)
  if(calls STREQUAL "")
    set(calls 0)
    string(TIMESTAMP now "%s")
    string(RANDOM LENGTH 12 random)
    _gpustack_remember(run "${now}-${random}")
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _gpustack_finish)
  endif()
  math(EXPR calls "${calls} + 1")
  _gpustack_remember(calls ${calls})
  set(${out} ${calls} PARENT_SCOPE)
endfunction()

# Sets `wanted` to the components that this call asks for, and puts them in the request.
function(_gpustack_put_wanted_components)
  set(wanted "")
  set(required "")
  foreach(name IN LISTS GpuStack_FIND_COMPONENTS)
    _gpustack_component_named(component "${name}")
    set(need optional)
    if(GpuStack_FIND_REQUIRED_${name})
      set(need required)
      list(APPEND required ${component})
    endif()
    list(APPEND wanted ${component})
    if(component STREQUAL "")
      _gpustack_put(unknown.${need} "${name}")
    endif()
  endforeach()
  _gpustack_recall(libraries)
  foreach(component IN LISTS libraries)
    _gpustack_recall(${component}_choice)
    if(component IN_LIST required)
      _gpustack_put(${component}.wanted required)
    elseif(component IN_LIST wanted OR ${component}_choice)
      _gpustack_put(${component}.wanted optional)
    else()
      continue()
    endif()
    _gpustack_put_component(${component})
  endforeach()
  set(wanted "${wanted}" PARENT_SCOPE)
endfunction()

# The libraries are looked for near the toolkit, so it has to be known first.
function(_gpustack_learn_toolkit call)
  _gpustack_recall(root cuda_version request)
  if(root STREQUAL "" AND GpuStack_FIND_COMPONENTS)
    _gpustack_put(toolkit_only 1)
    _gpustack_run_probe(toolkit-${call})
    include("${answer_file}")
    _gpustack_remember(request "${request}")
    set(root "${_gpustack_answer_root}")
    set(cuda_version "${_gpustack_answer_version}")
  endif()
  set(GpuStack_CUDA_ROOT "${root}" PARENT_SCOPE)
  set(GpuStack_CUDA_VERSION "${cuda_version}" PARENT_SCOPE)
endfunction()

# The first sound answer fixes the toolkit and the architectures, and each library, for the tree.
function(_gpustack_keep_choices)
  if("${_gpustack_answer_architectures}" STREQUAL "")
    return()
  endif()
  _gpustack_recall(root)
  if(root STREQUAL "")
    foreach(
      name
      IN
      ITEMS
        root
        origin
        compiler
        compiler_is_clang
        host_compiler
        library_dir
        nvcc_misses_libraries
        architectures
        architectures_why
        min_capability
        first_architecture
        can_enable_cuda
        CUDA_runtime_names
        CUDA_runtime_paths
    )
      _gpustack_remember(${name} "${_gpustack_answer_${name}}")
    endforeach()
    _gpustack_remember(cuda_version "${_gpustack_answer_version}")
    _gpustack_add_toolkit_targets()
  endif()
  _gpustack_recall(libraries)
  foreach(component IN LISTS libraries)
    if(NOT _gpustack_answer_${component})
      continue()
    endif()
    _gpustack_recall(${component}_choice)
    if(NOT ${component}_choice)
      _gpustack_remember(${component}_choice "${_gpustack_answer_${component}}")
      foreach(name IN ITEMS version runtime_names runtime_paths)
        _gpustack_remember(${component}_${name} "${_gpustack_answer_${component}_${name}}")
      endforeach()
      _gpustack_add_library_targets(${component})
    endif()
    _gpustack_link_library(${component})
  endforeach()
endfunction()

# Sets `answer_file`, and `is_repeated` if an earlier call asked the same and got a sound answer.
function(_gpustack_ask call)
  _gpustack_recall(request)
  string(MD5 question "${request}")
  get_property(answer_file GLOBAL PROPERTY _gpustack_answered_${question})
  set(is_repeated TRUE)
  if(NOT answer_file)
    set(is_repeated FALSE)
    _gpustack_run_probe(call-${call})
  endif()
  set(answer_file "${answer_file}" PARENT_SCOPE)
  set(is_repeated ${is_repeated} PARENT_SCOPE)
  set(question ${question} PARENT_SCOPE)
endfunction()

function(_gpustack_find_package)
  _gpustack_count_call(call)
  _gpustack_begin_request()
  _gpustack_learn_toolkit(${call})
  _gpustack_put_compilers()
  _gpustack_put_options()
  _gpustack_put_wanted_components()
  _gpustack_ask(${call})
  include("${answer_file}")
  _gpustack_show_when_debugging("${_gpustack_answer_trace}")

  if(NOT is_repeated)
    _gpustack_keep_choices()
  endif()
  # A call that only tries something does not spoil the report of a tree that is sound without it.
  _gpustack_recall(last_good_request)
  if(
    _gpustack_answer_errors STREQUAL ""
    OR last_good_request STREQUAL ""
    OR GpuStack_FIND_REQUIRED
    OR NOT GpuStack_FIND_QUIETLY
  )
    _gpustack_publish_report("${answer_file}")
  endif()
  if(NOT GpuStack_FIND_QUIETLY)
    _gpustack_print_answer()
  endif()
  if(_gpustack_answer_errors STREQUAL "")
    set(GpuStack_FOUND TRUE PARENT_SCOPE)
    unset(GpuStack_NOT_FOUND_MESSAGE PARENT_SCOPE)
    _gpustack_remember(answered_${question} "${answer_file}")
    _gpustack_check_at_the_end("${GpuStack_FIND_QUIETLY}")
  else()
    set(GpuStack_FOUND FALSE PARENT_SCOPE)
    set(GpuStack_NOT_FOUND_MESSAGE "${_gpustack_answer_errors}" PARENT_SCOPE)
  endif()

  foreach(name IN LISTS GpuStack_FIND_COMPONENTS wanted)
    _gpustack_component_named(component "${name}")
    if(component AND _gpustack_answer_${component} AND _gpustack_answer_architectures MATCHES ".")
      set(GpuStack_${name}_FOUND TRUE PARENT_SCOPE)
      set(GpuStack_${name}_VERSION "${_gpustack_answer_${component}_version}" PARENT_SCOPE)
    else()
      set(GpuStack_${name}_FOUND FALSE PARENT_SCOPE)
      unset(GpuStack_${name}_VERSION PARENT_SCOPE)
    endif()
  endforeach()
  get_filename_component(modules "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../modules" ABSOLUTE)
  set(GpuStack_MODULE_DIR "${modules}" PARENT_SCOPE)
  set(GpuStack_REPORT "${CMAKE_BINARY_DIR}/gpustack/report.json" PARENT_SCOPE)
  set(GpuStack_CUDA_ROOT "${_gpustack_answer_root}" PARENT_SCOPE)
  set(GpuStack_CUDA_VERSION "${_gpustack_answer_version}" PARENT_SCOPE)
  set(GpuStack_CUDA_ARCHITECTURES "${_gpustack_answer_architectures}" PARENT_SCOPE)
endfunction()
