# The user's side of gpustack_install_dependency(FIND_ONLY): finds a stack, compares its versions and
# defines the GpuStack:: targets, with no probe. It is installed as one file, with names of its own.
#
# Part of GpuStack. SPDX-License-Identifier: BSD-3-Clause

include("${CMAKE_CURRENT_LIST_DIR}/../search/search.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../search/without_probe.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/writing.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/links.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/fingerprint.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/forwarding.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/tree.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/linked.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/runtime.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/recorded.cmake")

# To the search, the toolkit is one more library: its runtime.
# gersemi: off
_gpustack_library(CUDAToolkit
  TITLE CUDA  STEM cudart  HEADER cuda_runtime_api.h
  WHEEL_DIRECTORIES "nvidia/cu[0-9]*" nvidia/cuda_runtime
  WINDOWS_DIRECTORIES "NVIDIA GPU Computing Toolkit/CUDA"
)
# gersemi: on

function(_gpustack_CUDAToolkit_version out include file_version)
  _gpustack_read_defines(lines "${include}/cuda_runtime_api.h" "CUDART_VERSION[ \t]" LIMIT_COUNT 1)
  _gpustack_toolkit_includes(includes "${include}")
  # Frameworks bring wheels of the runtime whose headers cannot be compiled alone.
  if(includes AND lines MATCHES "([0-9]+)0([0-9])[0-9]")
    set(${out} ${CMAKE_MATCH_1}.${CMAKE_MATCH_2} PARENT_SCOPE)
  endif()
endfunction()

# Empty if the compiler's own headers, which the runtime's include, are missing.
function(_gpustack_toolkit_includes out include)
  file(STRINGS "${include}/cuda_runtime_api.h" line REGEX "^#include \"crt/" LIMIT_COUNT 1)
  cmake_path(APPEND include ../../cuda_nvcc/include OUTPUT_VARIABLE other)
  cmake_path(NORMAL_PATH other)
  set(${out} "${include}" PARENT_SCOPE)
  if(NOT line OR EXISTS "${include}/crt/host_defines.h")
    return()
  elseif(EXISTS "${other}/crt/host_defines.h")
    set(${out} "${include};${other}" PARENT_SCOPE)
  else()
    set(${out} "" PARENT_SCOPE)
  endif()
endfunction()

# `range` is as find_package() writes it, with both ends.
function(_gpustack_is_in_range out version range)
  string(REGEX MATCH "^(.+)\\.\\.\\.(<?)(.+)$" unused "${range}")
  set(${out} TRUE PARENT_SCOPE)
  if(version VERSION_LESS CMAKE_MATCH_1 OR version VERSION_GREATER CMAKE_MATCH_3)
    set(${out} FALSE PARENT_SCOPE)
  elseif(CMAKE_MATCH_2 AND version VERSION_EQUAL CMAKE_MATCH_3)
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets `out` to the first of the candidates that is whole and in `range`; else to the first that is whole.
function(_gpustack_first_in_range out name range only_headers)
  set(first "")
  foreach(candidate IN LISTS ARGN)
    _gpustack_get(${candidate} problem version)
    if(problem STREQUAL "" OR (only_headers AND NOT version STREQUAL ""))
      _gpustack_is_in_range(fits "${version}" "${range}")
      # Another toolkit than the first would not be the one that the user compiles with.
      if(fits OR name STREQUAL "CUDAToolkit")
        set(${out} ${candidate} PARENT_SCOPE)
        return()
      elseif(NOT first)
        set(first ${candidate})
      endif()
    endif()
  endforeach()
  set(${out} "${first}" PARENT_SCOPE)
endfunction()

# Sets `out` to the candidate that the search gives, or to nothing and `out_problem` to why.
function(
  _gpustack_search_for
  out
  out_problem
  name
  range
  only_headers
  is_quiet
)
  _gpustack_search(${name} FALSE TRUE)
  _gpustack_order_for_call(choice ${name} export "${range}")
  _gpustack_get(${choice} open order)
  _gpustack_first_in_range(fresh ${name} "${range}" "${only_headers}" ${open})
  _gpustack_first_in_range(chosen ${name} "${range}" "${only_headers}" ${order})
  _gpustack_report_choice(${name} ${choice} "${chosen}" "${fresh}" "${is_quiet}")
  _gpustack_get("${chosen}" version)
  _gpustack_is_in_range(fits "${version}" "${range}")
  if(chosen AND fits)
    _gpustack_note_chosen(${choice} ${chosen})
    _gpustack_write_choice(${choice})
  endif()
  set(reasons "")
  foreach(candidate IN LISTS open)
    _gpustack_get(${candidate} problem)
    string(APPEND reasons "   rejected  ${problem}\n")
  endforeach()
  _gpustack_get(${name} tried)
  string(REGEX REPLACE "([^\n]+)" "   tried  \\1" tried "${tried}")
  set(${out} "${chosen}" PARENT_SCOPE)
  set(${out_problem} "${reasons}${tried}\n" PARENT_SCOPE)
endfunction()

# Fills the record `stack` as the probe would, and defines the toolkit's targets.
function(_gpustack_take_toolkit candidate)
  _gpustack_get(${candidate} include library dll version root)
  _gpustack_toolkit_includes(include_dirs "${include}")
  cmake_path(GET library PARENT_PATH library_dir)
  _gpustack_static_library(static_runtime "${library_dir}" cudart 0)
  if(NOT library STREQUAL static_runtime)
    _gpustack_set(stack shared_runtime "${library}")
  endif()
  set(runtime_file "${dll}")
  if(NOT WIN32)
    set(runtime_file "${library}")
    if(NOT EXISTS "${library_dir}/libcudart.so")
      _gpustack_set(stack nvcc_misses_libraries TRUE)
    endif()
  endif()
  # The runtime's name has had only the major since CUDA 12, and was 11.0 throughout CUDA 11.
  string(REGEX REPLACE "^11\\..*" 11.0 release "${version}")
  string(REGEX REPLACE "^(1[2-9]|[2-9][0-9])\\..*" "\\1" release "${release}")
  set(runtime_name libcudart.so.${release})
  string(REGEX REPLACE "/targets/[^/]+$" "" root "${root}")
  _gpustack_save(stack root version include_dirs library_dir static_runtime runtime_file runtime_name)
  set_property(GLOBAL PROPERTY _GpuStack_exports_toolkit "${root}")
  _gpustack_add_group(GpuStack::config)
  _gpustack_add_group(GpuStack::check ${CMAKE_DL_LIBS})
  _gpustack_add_toolkit_targets()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _gpustack_finish_exports)
endfunction()

function(_gpustack_finish_exports)
  _gpustack_all_targets(targets)
  _gpustack_choose_runtimes("${targets}")
  _gpustack_keep_run_paths_whole("${targets}")
  _gpustack_get(found_CUDAToolkit version root)
  set(compilers "${CMAKE_CUDA_COMPILER_TOOLKIT_VERSION}")
  if(compilers AND NOT compilers MATCHES "^${version}(\\.|$)")
    message(
      SEND_ERROR
      " error[toolkit-mixed]: this project compiles with CUDA ${compilers}, but a library that it found first has CUDA ${version} in ${root}\n"
      "   fix  enable CUDA before you find the library, or add -DCUDAToolkit_ROOT=${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}"
    )
  endif()
endfunction()

# Finds one library for the record `built`, which had `release`, unless an earlier export of this run
# has found it. Sets `out` to the error, if there is one.
function(
  _gpustack_find_recorded
  out
  built
  name
  release
  range
  only_headers
)
  _gpustack_get(${built} package built_NAME)
  _gpustack_get(${name} TITLE)
  _gpustack_get(found_${name} version root)
  set(candidate "")
  set(fix "install ${TITLE} ${range}, and name it with -D${name}_ROOT=<directory>")
  if(version STREQUAL "")
    _gpustack_search_for(candidate problem ${name} "${range}" "${only_headers}" "${${package}_FIND_QUIETLY}")
    _gpustack_get("${candidate}" version root)
  endif()
  set(ids library-not-found version-unsatisfied)
  if(name STREQUAL "CUDAToolkit")
    set(ids toolkit-not-found cuda-version-mismatch)
  endif()
  list(POP_FRONT ids absent unfit)
  _gpustack_is_in_range(fits "${version}" "${range}")
  set(error "")
  if(version STREQUAL "")
    set(error " error[${absent}]: ${built_NAME} needs ${TITLE}, which was not found\n${problem}")
  elseif(NOT fits)
    set(needs "was built with ${TITLE} ${release} and needs ${range}, but this one is ${version}")
    set(error " error[${unfit}]: ${built_NAME} ${needs}\n   found  ${root}\n")
    if(NOT candidate)
      # A library that was found earlier has chosen the copy, so a fitting one may be here already.
      _gpustack_search(${name} TRUE TRUE)
      _gpustack_get(${name} candidates)
      _gpustack_first_in_range(other ${name} "${range}" "${only_headers}" ${candidates})
      _gpustack_get("${other}" version root)
      _gpustack_is_in_range(other_fits "${version}" "${range}")
      if(other_fits)
        set(
          fix
          "a library that was found earlier chose that copy; name one for both: -D${name}_ROOT=${root}"
        )
      endif()
    endif()
  elseif(candidate AND only_headers)
    _gpustack_add_headers_target(${name} ${candidate})
  elseif(candidate)
    _gpustack_save(found_${name} version root)
    if(name STREQUAL "CUDAToolkit")
      _gpustack_take_toolkit(${candidate})
    else()
      _gpustack_add_library_targets(${name} ${candidate} "")
    endif()
  endif()
  if(NOT error STREQUAL "")
    string(APPEND error "   fix  ${fix}\n")
  elseif(NOT name STREQUAL "CUDAToolkit")
    # A later find_package(GpuStack) takes the targets over, and must keep to this.
    set(lines "built.user.${name}=${built_NAME}\nbuilt.range.${name}=${range}\n")
    set_property(GLOBAL APPEND_STRING PROPERTY _GpuStack_exports_lines "${lines}")
  endif()
  set(${out} "${error}" PARENT_SCOPE)
endfunction()

# Installed files call this with the arguments of _gpustack_find_dependency().
function(_gpustack_find_export)
  _gpustack_read_recorded(built ${ARGN})
  _gpustack_get(${built} package built_NAME built_CUDA built_LIBRARIES range_of_CUDA)
  _gpustack_forget_choices_if_asked()
  _gpustack_read_settings()
  # A toolkit that the project already uses is final.
  _gpustack_read_paths(in_use CMAKE_CUDA_COMPILER_TOOLKIT_ROOT CUDAToolkit_TARGET_DIR)
  if(NOT in_use STREQUAL "")
    list(GET in_use 0 CUDAToolkit_ROOT)
  endif()
  string(REGEX MATCH "^([0-9]+)\\.([0-9]+)" release "${built_CUDA}")
  math(EXPR next "${CMAKE_MATCH_1} + 1")
  set(range "${CMAKE_MATCH_1}...<${next}")
  if(range_of_CUDA)
    set(range "${range_of_CUDA}")
  elseif(release VERSION_LESS 11)
    set(range "${release}...${release}")
  endif()
  _gpustack_find_recorded(errors ${built} CUDAToolkit ${release} "${range}" FALSE)
  # The libraries are looked for near the toolkit, which the search reads from these two.
  _gpustack_get(stack root version)
  set(GpuStack_CUDA_ROOT "${root}")
  set(GpuStack_CUDA_VERSION "${version}")
  if(NOT errors STREQUAL "")
    set(built_LIBRARIES "")
  elseif(version VERSION_LESS release AND NOT range_of_CUDA AND NOT ${package}_FIND_QUIETLY)
    message(
      WARNING
      " warning[cuda-version-mismatch]: ${built_NAME} was built with CUDA ${release}, but the toolkit is CUDA ${version}\n"
      "   fix  use CUDA ${release} or a later release of its major, with -DCUDAToolkit_ROOT=<directory>"
    )
  endif()
  foreach(row IN LISTS built_LIBRARIES)
    string(REGEX MATCH "^([A-Za-z]+)(_HEADERS)?=(([0-9]+)(\\.[0-9]+)?.*)" unused "${row}")
    math(EXPR next "${CMAKE_MATCH_4} + 1")
    set(range "${CMAKE_MATCH_4}${CMAKE_MATCH_5}...<${next}")
    _gpustack_get(${built} range_of_${CMAKE_MATCH_1})
    if(range_of_${CMAKE_MATCH_1})
      set(range "${range_of_${CMAKE_MATCH_1}}")
    elseif(CMAKE_MATCH_2)
      set(range "${CMAKE_MATCH_4}...<${next}")
    endif()
    _gpustack_find_recorded(error ${built} ${CMAKE_MATCH_1} ${CMAKE_MATCH_3} "${range}" "${CMAKE_MATCH_2}")
    string(APPEND errors "${error}")
  endforeach()
  _gpustack_conclude_recorded(${built} errors)
endfunction()
