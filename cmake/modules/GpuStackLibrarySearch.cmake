# The search that FindCUDNN, FindNCCL, FindTensorRT and the GpuStack package share. The installed
# modules hold a copy of it, so that each works as one file. Every name here is private.
#
# Part of GpuStack. SPDX-License-Identifier: BSD-3-Clause

# --- Paths ---

# The folders in a variable, or in an environment variable written as ENV{NAME}.
function(_gpustack_paths_in out name)
  if(name MATCHES "^ENV{(.*)}$")
    set(value "$ENV{${CMAKE_MATCH_1}}")
    if(NOT CMAKE_HOST_WIN32)
      string(REPLACE ":" ";" value "${value}")
    endif()
  else()
    set(value "${${name}}")
  endif()
  string(REPLACE "\\" "/" value "${value}")
  set(paths "")
  foreach(path IN LISTS value)
    string(STRIP "${path}" path)
    string(REGEX REPLACE "^\"(.*)\"$" "\\1" path "${path}")
    if(NOT path STREQUAL "" AND NOT path MATCHES "(^|-)NOTFOUND$")
      get_filename_component(path "${path}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
      list(APPEND paths "${path}")
    endif()
  endforeach()
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

# The folders in all of the named variables.
function(_gpustack_paths_in_all out)
  set(all "")
  foreach(name IN LISTS ARGN)
    _gpustack_paths_in(paths "${name}")
    list(APPEND all ${paths})
  endforeach()
  list(REMOVE_DUPLICATES all)
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# Matches below a folder whose own name may hold wildcard characters; highest numbers first.
function(_gpustack_glob out folder pattern)
  string(REGEX REPLACE "([[*?])" "[\\1]" literal "${folder}")
  file(GLOB matches "${literal}/${pattern}")
  list(SORT matches COMPARE NATURAL ORDER DESCENDING)
  set(${out} "${matches}" PARENT_SCOPE)
endfunction()

# Whether CMAKE_FIND_USE_<what>_PATH allows that kind of place.
function(_gpustack_may_search out what)
  if(DEFINED CMAKE_FIND_USE_${what}_PATH AND NOT CMAKE_FIND_USE_${what}_PATH)
    set(${out} FALSE PARENT_SCOPE)
  else()
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

function(_gpustack_prefix_path out)
  set(names "")
  _gpustack_may_search(use_variables CMAKE)
  _gpustack_may_search(use_environment CMAKE_ENVIRONMENT)
  foreach(name IN LISTS ARGN)
    if(use_variables)
      list(APPEND names ${name})
    endif()
    if(use_environment)
      list(APPEND names "ENV{${name}}")
    endif()
  endforeach()
  _gpustack_paths_in_all(paths ${names})
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

function(_gpustack_ignored_paths out)
  _gpustack_paths_in_all(
    paths
    CMAKE_IGNORE_PATH CMAKE_SYSTEM_IGNORE_PATH
    CMAKE_IGNORE_PREFIX_PATH CMAKE_SYSTEM_IGNORE_PREFIX_PATH
  )
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

function(_gpustack_find_roots out)
  _gpustack_paths_in_all(roots CMAKE_FIND_ROOT_PATH CMAKE_SYSROOT CMAKE_SYSROOT_COMPILE CMAKE_SYSROOT_LINK)
  set(${out} "${roots}" PARENT_SCOPE)
endfunction()

# The packages of the interpreter that FindPython found, and its environment.
function(_gpustack_python_prefixes out)
  _gpustack_paths_in_all(prefixes Python_SITEARCH Python_SITELIB Python3_SITEARCH Python3_SITELIB)
  _gpustack_paths_in_all(interpreters Python_EXECUTABLE Python3_EXECUTABLE)
  list(FILTER interpreters INCLUDE REGEX "/(bin|Scripts)/[^/]+$")
  list(TRANSFORM interpreters REPLACE "/[^/]+/[^/]+$" "")
  # The system's own interpreter must not move the system's libraries up the order.
  list(FILTER interpreters EXCLUDE REGEX "^(/usr|/usr/local)?$")
  list(APPEND prefixes ${interpreters})
  set(${out} "${prefixes}" PARENT_SCOPE)
endfunction()

# Sets `out` to the environment of the first Python on PATH. If that Python is the system's own,
# sets `out_system_sites` instead, to where pip installs for it.
function(_gpustack_python_on_path out out_system_sites)
  set(${out} "" PARENT_SCOPE)
  set(${out_system_sites} "" PARENT_SCOPE)
  _gpustack_paths_in(folders ENV{PATH})
  set(python "")
  foreach(folder IN LISTS folders)
    foreach(name IN ITEMS python python3 python.exe)
      if(python STREQUAL "" AND EXISTS "${folder}/${name}" AND NOT IS_DIRECTORY "${folder}/${name}")
        set(python "${folder}/${name}")
      endif()
    endforeach()
  endforeach()
  if(python STREQUAL "")
    return()
  endif()
  # A virtual environment's interpreter is a link that leads out of it, so the link counts first.
  file(REAL_PATH "${python}" real)
  foreach(path IN ITEMS "${python}" "${real}")
    string(REGEX REPLACE "(/bin|/Scripts)?/[^/]+$" "" prefix "${path}")
    _gpustack_glob(sites "${prefix}" "lib*/python*/*-packages")
    if(
      NOT prefix MATCHES "^(/usr|/usr/local)?$"
      AND (sites OR EXISTS "${prefix}/Lib/site-packages")
    )
      set(${out} "${prefix}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  if(prefix MATCHES "^(/usr|/usr/local)?$")
    set(all "")
    foreach(prefix IN ITEMS "$ENV{HOME}/.local" /usr/local /usr)
      _gpustack_glob(sites "${prefix}" "lib*/python*/*-packages")
      list(APPEND all ${sites})
    endforeach()
    set(${out_system_sites} "${all}" PARENT_SCOPE)
  endif()
endfunction()

# Applies the find roots and the ignore lists as find_library() would.
function(_gpustack_reroot out)
  set(paths "")
  if(NOT CMAKE_FIND_ROOT_PATH_MODE_LIBRARY STREQUAL "NEVER")
    foreach(root IN LISTS find_roots)
      foreach(path IN LISTS ARGN)
        string(FIND "${path}/" "${root}/" inside)
        if(NOT inside EQUAL 0 AND NOT root STREQUAL "/")
          string(REGEX REPLACE "^[A-Za-z]:" "" path "${path}")
          string(PREPEND path "${root}")
        endif()
        list(APPEND paths "${path}")
      endforeach()
    endforeach()
  endif()
  if(find_roots STREQUAL "" OR NOT CMAKE_FIND_ROOT_PATH_MODE_LIBRARY STREQUAL "ONLY")
    list(APPEND paths ${ARGN})
  endif()
  list(REMOVE_ITEM paths "" ${ignored})
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

# The roots of whichever toolkits the project or the environment has named.
function(_gpustack_toolkit_roots out)
  _gpustack_paths_in_all(compilers CMAKE_CUDA_COMPILER ENV{CUDACXX})
  list(FILTER compilers INCLUDE REGEX "/bin/nvcc[^/]*$")
  list(TRANSFORM compilers REPLACE "/bin/[^/]+$" "")
  _gpustack_paths_in_all(
    roots
    GpuStack_CUDA_ROOT CMAKE_CUDA_COMPILER_TOOLKIT_ROOT compilers CUDAToolkit_ROOT
    ENV{CUDAToolkit_ROOT} CUDAToolkit_LIBRARY_ROOT CUDAToolkit_TARGET_DIR CUDA_TOOLKIT_ROOT_DIR
  )
  _gpustack_may_search(use_environment SYSTEM_ENVIRONMENT)
  if(use_environment)
    _gpustack_paths_in_all(roots roots ENV{CUDA_PATH} ENV{CUDA_HOME})
    _gpustack_paths_in(folders ENV{PATH})
    foreach(folder IN LISTS folders)
      if(EXISTS "${folder}/nvcc" OR EXISTS "${folder}/nvcc.exe")
        get_filename_component(root "${folder}" DIRECTORY)
        list(APPEND roots "${root}")
        break()
      endif()
    endforeach()
  endif()
  set(${out} "${roots}" PARENT_SCOPE)
endfunction()

# --- Layouts ---

# Describes one library, and the system that it is for, to the functions below.
macro(_gpustack_describe_library name)
  set(package "${name}")
  if(package STREQUAL "CUDNN")
    set(stem cudnn)
    set(header cudnn.h)
    set(version_headers cudnn.h cudnn_version.h)
    set(version_macros CUDNN_MAJOR CUDNN_MINOR CUDNN_PATCHLEVEL)
    set(other_roots CUDNN_ROOT_DIR CUDNN_PATH CUDNN_HOME)
  elseif(package STREQUAL "NCCL")
    set(stem nccl)
    set(header nccl.h)
    set(version_headers nccl.h)
    set(version_macros NCCL_MAJOR NCCL_MINOR NCCL_PATCH)
    set(other_roots NCCL_ROOT_DIR NCCL_HOME)
  else()
    set(stem nvinfer)
    set(header NvInfer.h)
    set(version_headers NvInferVersion.h NvInfer.h)
    set(version_macros NV_TENSORRT_MAJOR NV_TENSORRT_MINOR NV_TENSORRT_PATCH)
    set(other_roots TENSORRT_ROOT)
  endif()
  string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" cpu)
  string(REGEX REPLACE "^arm64$" "aarch64" cpu "${cpu}")
  set(triplets ${CMAKE_LIBRARY_ARCHITECTURE} "${cpu}-linux-gnu")
  list(REMOVE_DUPLICATES triplets)
  set(windows_cpu x64)
  set(toolkit_targets "${cpu}-linux")
  if(cpu STREQUAL "aarch64")
    set(windows_cpu arm64)
    list(APPEND toolkit_targets sbsa-linux)
  endif()
  set(cuda_major "")
  if(
    "${GpuStack_CUDA_VERSION};${CUDAToolkit_VERSION};${CMAKE_CUDA_COMPILER_TOOLKIT_VERSION}"
      MATCHES
      "[0-9]+"
  )
    set(cuda_major "${CMAKE_MATCH_0}")
  elseif(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    string(REGEX MATCH "^[0-9]+" cuda_major "${CMAKE_CUDA_COMPILER_VERSION}")
  endif()
  _gpustack_ignored_paths(ignored)
  _gpustack_find_roots(find_roots)
endmacro()

# Of the folders in `folder` that are named for a CUDA release, those for ours; newest first.
function(_gpustack_cuda_folders out folder)
  _gpustack_glob(folders "${folder}" "[0-9]*.[0-9]*")
  if(NOT cuda_major STREQUAL "")
    list(FILTER folders INCLUDE REGEX "/${cuda_major}\\.[0-9]+$")
  endif()
  set(${out} "${folders}" PARENT_SCOPE)
endfunction()

# The folders at or near a prefix that may hold an installation's include and lib folders.
function(_gpustack_bases out prefix is_system)
  set(bases "${prefix}")
  if(NOT is_system)
    foreach(target IN LISTS toolkit_targets triplets)
      list(APPEND bases "${prefix}/targets/${target}")
    endforeach()
    list(APPEND bases "${prefix}/Library" "${prefix}/cuda" "${prefix}/build")
    _gpustack_glob(installer_versions "${prefix}" "v[0-9]*")
    list(APPEND bases ${installer_versions})
    if(package STREQUAL "NCCL" AND IS_DIRECTORY "${prefix}/comm_libs")
      _gpustack_cuda_folders(hpc_folders "${prefix}/comm_libs")
      list(TRANSFORM hpc_folders APPEND "/nccl")
      list(APPEND bases ${hpc_folders} "${prefix}/comm_libs/nccl")
    endif()
    _gpustack_glob(sites "${prefix}" "lib*/python*/*-packages")
    list(APPEND sites "${prefix}" "${prefix}/Lib/site-packages")
    if(prefix MATCHES "^(.*)/nvidia(/cu[0-9]+|/cuda_runtime)?$")
      list(APPEND sites "${CMAKE_MATCH_1}")
    endif()
    foreach(site IN LISTS sites)
      list(APPEND bases "${site}/nvidia/${stem}")
      if(package STREQUAL "TensorRT")
        list(APPEND bases "${site}/tensorrt_libs")
      endif()
    endforeach()
    if(prefix MATCHES "^(.+)/(lib|lib64|include)$")
      set(bases "${CMAKE_MATCH_1}" ${bases})
    endif()
  endif()
  set(existing "")
  foreach(base IN LISTS bases)
    if(IS_DIRECTORY "${base}")
      list(APPEND existing "${base}")
    endif()
  endforeach()
  set(${out} "${existing}" PARENT_SCOPE)
endfunction()

# The folder of `base` that holds the header; empty if none does.
function(_gpustack_header_folder out base)
  set(folders "${base}/include" ${triplets})
  list(TRANSFORM folders PREPEND "${base}/include/" REGEX "^[^/]*$")
  if(WIN32)
    _gpustack_cuda_folders(per_cuda "${base}/include")
    list(APPEND folders ${per_cuda})
  endif()
  set(${out} "" PARENT_SCOPE)
  foreach(folder IN LISTS folders base)
    if(EXISTS "${folder}/${header}" AND NOT folder IN_LIST ignored)
      set(${out} "${folder}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# The folders of `base` that may hold the library that goes with the header in `include`.
function(_gpustack_library_folders out base include)
  set(folders ${triplets})
  list(TRANSFORM folders PREPEND "${base}/lib/")
  if(include MATCHES "/include/([0-9]+\\.[0-9]+)$")
    list(
      APPEND folders
      "${base}/lib/${CMAKE_MATCH_1}/${windows_cpu}"
      "${base}/lib/${CMAKE_MATCH_1}"
    )
  endif()
  list(APPEND folders "${base}/lib64" "${base}/lib/${windows_cpu}" "${base}/lib" "${base}")
  if(MINGW)
    list(APPEND folders "${base}/bin")
  endif()
  list(REMOVE_ITEM folders "" ${ignored})
  set(${out} "${folders}" PARENT_SCOPE)
endfunction()

# --- Files ---

function(_gpustack_header_version out include)
  set(${out} "" PARENT_SCOPE)
  foreach(name IN LISTS version_headers)
    if(NOT EXISTS "${include}/${name}" OR IS_DIRECTORY "${include}/${name}")
      continue()
    endif()
    file(
      STRINGS "${include}/${name}"
      lines
      REGEX "^[ \t]*#[ \t]*define[ \t]+[A-Z_]*(MAJOR|MINOR|PATCH)"
    )
    set(numbers "")
    foreach(value IN LISTS version_macros)
      # From TensorRT 10.11 the macros name other macros.
      foreach(step RANGE 2)
        if(lines MATCHES "define[ \t]+${value}[ \t]+\\(?([A-Za-z0-9_]+)")
          set(value "${CMAKE_MATCH_1}")
        endif()
      endforeach()
      list(APPEND numbers "${value}")
    endforeach()
    list(JOIN numbers "." version)
    if(version MATCHES "^[0-9]+\\.[0-9]+\\.[0-9]+$")
      set(${out} "${version}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# The version in the name of a library's real file: 9.10.2, 9, or nothing.
function(_gpustack_file_version out file)
  get_filename_component(real "${file}" REALPATH)
  set(${out} "" PARENT_SCOPE)
  if(real MATCHES "\\.so\\.([0-9][0-9.]*)$")
    set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  elseif(real MATCHES "_v?([0-9]+)\\.(dll|lib|a)$")
    set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
endfunction()

# The file to link for library `name` of that major release in `folder`; empty if there is none.
function(_gpustack_shared_file out folder name major)
  set(${out} "" PARENT_SCOPE)
  set(names "lib${name}.so" "lib${name}.so.${major}")
  if(WIN32)
    set(names "${name}_${major}.lib" "${name}.lib" "${name}64_${major}.lib")
    if(MINGW)
      list(APPEND names "${name}64_${major}.dll")
    endif()
  endif()
  foreach(file IN LISTS names)
    if(EXISTS "${folder}/${file}")
      _gpustack_file_version(version "${folder}/${file}")
      if(version STREQUAL "" OR version MATCHES "^${major}(\\.|$)")
        set(${out} "${folder}/${file}" PARENT_SCOPE)
        return()
      endif()
    endif()
  endforeach()
endfunction()

function(_gpustack_static_file out folder name major)
  set(${out} "" PARENT_SCOPE)
  foreach(file IN ITEMS "lib${name}_static.a" "lib${name}_static_v${major}.a" "${name}_static.lib")
    if(EXISTS "${folder}/${file}")
      set(${out} "${folder}/${file}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# The DLL that an import library stands for, of any major if there is none of the wanted one.
function(_gpustack_dll_file out import name major)
  get_filename_component(folder "${import}" DIRECTORY)
  string(REGEX REPLACE "^(.*)/lib(/|$)" "\\1/bin\\2" bin "${folder}")
  string(REGEX REPLACE "/${windows_cpu}$" "" plain_bin "${bin}")
  set(${out} "" PARENT_SCOPE)
  foreach(
    pattern
    IN
    ITEMS "${name}64_${major}.dll" "${name}_${major}.dll" "${name}.dll" "${name}64_*.dll"
  )
    foreach(place IN ITEMS "${bin}" "${plain_bin}" "${plain_bin}/${windows_cpu}" "${folder}")
      _gpustack_glob(dlls "${place}" "${pattern}")
      if(dlls)
        list(GET dlls 0 dll)
        set(${out} "${dll}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# The best library in `folders` for a header of that major: one that fits, else any, so that the
# misfit can be named.
function(_gpustack_pick_library out folders major)
  set(${out} "" PARENT_SCOPE)
  set(steps shared misfit static)
  if(${package}_STATIC)
    set(steps static)
  endif()
  foreach(step IN LISTS steps)
    foreach(folder IN LISTS folders)
      set(file "")
      if(NOT IS_DIRECTORY "${folder}")
        continue()
      elseif(step STREQUAL "shared")
        _gpustack_shared_file(file "${folder}" ${stem} "${major}")
      elseif(step STREQUAL "static")
        # From 8.3 cuDNN has no archive under its plain name, only its parts'.
        foreach(name IN ITEMS ${stem} ${stem}_graph ${stem}_ops_infer)
          if(file STREQUAL "")
            _gpustack_static_file(file "${folder}" ${name} "${major}")
          endif()
        endforeach()
      elseif(NOT WIN32)
        _gpustack_glob(fitting "${folder}" "lib${stem}.so.${major}.*")
        _gpustack_glob(others "${folder}" "lib${stem}.so*")
        list(APPEND fitting ${others} "")
        list(POP_FRONT fitting file)
      endif()
      if(NOT "${file}" STREQUAL "")
        set(${out} "${file}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# --- Candidates ---
#
# The search leaves a numbered list in global properties. A candidate has the fields include,
# library, dll, version, root, origin, spare and problem; it is usable if the last two are empty.

function(_gpustack_candidate out number field)
  get_property(value GLOBAL PROPERTY _gpustack_candidate_${number}_${field})
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Records a candidate from the caller's variables of the fields' names.
function(_gpustack_record_candidate)
  get_property(numbers GLOBAL PROPERTY _gpustack_candidates)
  list(LENGTH numbers number)
  math(EXPR number "${number} + 1")
  set_property(GLOBAL APPEND PROPERTY _gpustack_candidates ${number})
  foreach(
    field
    IN
    ITEMS include library dll version root origin spare problem
  )
    set_property(GLOBAL PROPERTY _gpustack_candidate_${number}_${field} "${${field}}")
  endforeach()
endfunction()

function(_gpustack_record_problem problem)
  foreach(
    field
    IN
    ITEMS include library dll version root
  )
    set(${field} "")
  endforeach()
  _gpustack_record_candidate()
endfunction()

# Records the header in `include` with its library, given as one file or as folders to look in.
# Sets `paired`. Halves from two prefixes pair only if nothing speaks against it.
function(_gpustack_pair root include libraries from_two_prefixes)
  set(paired FALSE PARENT_SCOPE)
  _gpustack_header_version(version "${include}")
  string(REGEX MATCH "^[0-9]+" major "${version}")
  if(version STREQUAL "")
    set(major 1)
  endif()
  if(libraries STREQUAL named_library AND NOT IS_DIRECTORY "${libraries}")
    set(library "${libraries}")
  else()
    _gpustack_pick_library(library "${libraries}" "${major}")
  endif()
  if(library STREQUAL "")
    return()
  endif()

  set(dll "")
  _gpustack_file_version(file_version "${library}")
  set(versioned "${library}")
  if(WIN32 AND NOT library MATCHES "_static")
    _gpustack_dll_file(dll "${library}" ${stem} "${major}")
    if(file_version STREQUAL "" AND NOT dll STREQUAL "")
      set(versioned "${dll}")
      _gpustack_file_version(file_version "${dll}")
    endif()
  endif()
  if(version STREQUAL "" AND package STREQUAL "NCCL" AND file_version MATCHES "^(1(\\.|$)|$)")
    # NCCL 1 has its version only in the name of its shared library.
    string(REGEX MATCH "^1\\.[0-9]+\\.[0-9]+" version "${file_version}")
    if(version STREQUAL "")
      set(version "1.0.0")
    endif()
  endif()

  set(problem "")
  if(version STREQUAL "")
    set(problem "${include}/${header} gives no version")
    set(library "")
  elseif(NOT EXISTS "${library}")
    set(problem "${library} is a link to a file that does not exist")
  elseif(NOT file_version MATCHES "^(${major}(\\.|$)|$)")
    get_filename_component(real "${versioned}" REALPATH)
    set(problem "${include}/${header} is version ${version}, but the library is ${real}")
  endif()
  if(from_two_prefixes)
    string(FIND "${file_version}." "${version}." same_start)
    if(NOT problem STREQUAL "" OR (file_version MATCHES "\\..*\\." AND NOT same_start EQUAL 0))
      return()
    endif()
  endif()
  set(paired TRUE PARENT_SCOPE)

  get_filename_component(real_header "${include}/${header}" REALPATH)
  get_filename_component(real_library "${library}" REALPATH)
  string(MD5 identity "${real_header}|${real_library}")
  get_property(seen GLOBAL PROPERTY _gpustack_seen)
  if(NOT identity IN_LIST seen)
    set_property(GLOBAL APPEND PROPERTY _gpustack_seen ${identity})
    _gpustack_record_candidate()
  endif()
endfunction()

# Says why a named root gave nothing.
function(_gpustack_explain_root root)
  _gpustack_reroot(searched "${root}")
  _gpustack_glob(per_cuda "${root}" "include/[0-9]*/${header}")
  _gpustack_bases(bases "${root}" FALSE)
  set(library "")
  foreach(base IN LISTS bases)
    _gpustack_library_folders(folders "${base}" "")
    if(library STREQUAL "")
      _gpustack_pick_library(library "${folders}" 0)
    endif()
  endforeach()
  if(NOT EXISTS "${root}")
    set(why "does not exist")
  elseif(NOT IS_DIRECTORY "${root}")
    set(why "is a file, not a folder")
  elseif(NOT root IN_LIST searched)
    set(why "is ruled out by CMAKE_IGNORE_PATH or CMAKE_FIND_ROOT_PATH_MODE_LIBRARY")
  elseif(per_cuda AND WIN32)
    set(why "has no folder for CUDA ${cuda_major}")
  elseif(NOT library STREQUAL "")
    set(why "has ${library} but no ${header}, which a development package adds")
  else()
    set(why "holds neither ${header} nor a ${stem} library")
  endif()
  _gpustack_record_problem("${root} ${why}")
endfunction()

# Searches one group of prefixes. Whole installations come first; then, unless the prefixes are
# the system's, halves that a package manager has split between two of them.
function(_gpustack_search_prefixes origin is_system)
  _gpustack_reroot(prefixes ${ARGN})
  if(prefixes STREQUAL "")
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY _gpustack_tried "${origin}")
  set(lone_headers "")
  set(lone_folders "")
  foreach(prefix IN LISTS prefixes)
    _gpustack_bases(bases "${prefix}" ${is_system})
    foreach(base IN LISTS bases)
      _gpustack_header_folder(include "${base}")
      if(NOT include STREQUAL "")
        _gpustack_library_folders(folders "${base}" "${include}")
        _gpustack_pair("${base}" "${include}" "${folders}" FALSE)
        if(NOT paired)
          list(APPEND lone_headers "${include}")
        endif()
      elseif(NOT is_system)
        _gpustack_library_folders(folders "${base}" "")
        list(APPEND lone_folders ${folders})
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES lone_headers)
  set_property(GLOBAL APPEND PROPERTY _gpustack_lone_headers ${lone_headers})
  set_property(GLOBAL APPEND PROPERTY _gpustack_lone_folders ${lone_folders})
  foreach(include IN LISTS lone_headers)
    set(paired FALSE)
    foreach(folder IN LISTS lone_folders)
      if(NOT paired)
        _gpustack_pair("${include};${folder}" "${include}" "${folder}" TRUE)
      endif()
    endforeach()
    if(NOT paired)
      set(kind "")
      if(${package}_STATIC)
        set(kind "static ")
      elseif(WIN32)
        set(kind "import ")
      endif()
      _gpustack_record_problem("${include}/${header} has no ${kind}library beside it")
    endif()
  endforeach()
endfunction()

function(_gpustack_search_usual_places)
  foreach(name IN LISTS other_roots)
    _gpustack_paths_in(hints "ENV{${name}}")
    _gpustack_search_prefixes(${name} FALSE ${hints})
  endforeach()
  _gpustack_prefix_path(prefixes CMAKE_PREFIX_PATH)
  _gpustack_search_prefixes(CMAKE_PREFIX_PATH FALSE ${prefixes})
  _gpustack_prefix_path(folders CMAKE_INCLUDE_PATH CMAKE_LIBRARY_PATH)
  _gpustack_search_prefixes(CMAKE_LIBRARY_PATH FALSE ${folders})

  _gpustack_python_prefixes(prefixes)
  _gpustack_search_prefixes("the Python interpreter" FALSE ${prefixes})
  _gpustack_may_search(use_environment SYSTEM_ENVIRONMENT)
  if(use_environment)
    foreach(name IN ITEMS VIRTUAL_ENV CONDA_PREFIX)
      _gpustack_paths_in(prefixes "ENV{${name}}")
      _gpustack_search_prefixes(${name} FALSE ${prefixes})
    endforeach()
    _gpustack_python_on_path(prefixes system_sites)
    _gpustack_search_prefixes("the Python on PATH" FALSE ${prefixes})
  endif()

  _gpustack_toolkit_roots(toolkits)
  foreach(toolkit IN LISTS toolkits)
    if("${GpuStack_CUDA_ROOT}" STREQUAL "" OR toolkit STREQUAL GpuStack_CUDA_ROOT)
      _gpustack_search_prefixes("the toolkit" FALSE "${toolkit}")
    else()
      _gpustack_search_prefixes("a toolkit in the environment" FALSE "${toolkit}")
    endif()
  endforeach()
  list(FILTER toolkits INCLUDE REGEX "/Linux_[^/]+/[^/]+/(cuda|compilers)")
  list(TRANSFORM toolkits REPLACE "/(cuda(/[0-9.]+)?|compilers)$" "")
  _gpustack_paths_in_all(sdks NVHPC_ROOT ENV{NVHPC_ROOT} toolkits)
  _gpustack_search_prefixes("the HPC SDK" FALSE ${sdks})

  _gpustack_may_search(use_system CMAKE_SYSTEM)
  if(use_system)
    set(prefixes ${CMAKE_SYSTEM_PREFIX_PATH})
    list(REMOVE_ITEM prefixes "/") # Its lib is /usr/lib, and it has no headers.
    list(REMOVE_DUPLICATES prefixes)
    _gpustack_search_prefixes("the system" TRUE ${prefixes})
    set(defaults /usr/local/cuda /opt/cuda)
    if(WIN32)
      _gpustack_paths_in(defaults ENV{ProgramFiles})
      list(TRANSFORM defaults APPEND "/NVIDIA/CUDNN")
    endif()
    _gpustack_search_prefixes("the system" FALSE ${defaults})
    if(use_environment)
      _gpustack_search_prefixes("the system's Python" FALSE ${system_sites})
    endif()
  endif()
endfunction()

# The installation that a named include folder, library or both belong to.
function(_gpustack_search_named_paths)
  set(origin "${named}")
  foreach(path IN LISTS named_include named_library)
    if(NOT EXISTS "${path}")
      _gpustack_record_problem("${path} does not exist")
      return()
    endif()
  endforeach()
  set(own "${named_include}")
  if(own STREQUAL "")
    set(own "${named_library}")
  else()
    string(REGEX REPLACE "/${header}$" "" named_include "${named_include}")
    set(own "${named_include}/${header}")
    if(NOT EXISTS "${own}")
      _gpustack_record_problem("${named_include} holds no ${header}")
      return()
    endif()
  endif()

  get_filename_component(real "${own}" REALPATH)
  foreach(path IN ITEMS "${own}" "${real}")
    if(NOT IS_DIRECTORY "${path}")
      get_filename_component(path "${path}" DIRECTORY)
    endif()
    string(REGEX REPLACE "^(.*)/(include|lib|lib64)(/[^/]+)?(/[^/]+)?$" "\\1" base "${path}")
    set(include "${named_include}")
    set(libraries "${named_library}")
    if(include STREQUAL "")
      _gpustack_header_folder(include "${base}")
    elseif(libraries STREQUAL "")
      _gpustack_library_folders(libraries "${base}" "${include}")
    endif()
    if(NOT include STREQUAL "")
      _gpustack_pair("${base}" "${include}" "${libraries}" FALSE)
      if(paired)
        return()
      endif()
    endif()
  endforeach()

  # The other half may lie alone elsewhere, as TensorRT's wheel does.
  set(includes "${named_include}")
  set(folders "${named_library}")
  if(includes STREQUAL "")
    get_property(includes GLOBAL PROPERTY _gpustack_lone_headers)
  elseif(folders STREQUAL "")
    get_property(folders GLOBAL PROPERTY _gpustack_lone_folders)
  endif()
  foreach(include IN LISTS includes)
    foreach(folder IN LISTS folders)
      _gpustack_pair("${include};${folder}" "${include}" "${folder}" TRUE)
      if(paired)
        return()
      endif()
    endforeach()
  endforeach()
  if(named_include STREQUAL "")
    _gpustack_record_problem("no ${header} belongs with ${named_library}: set ${package}_INCLUDE_DIR too")
  elseif(named_library STREQUAL "")
    _gpustack_record_problem("no library belongs with ${own}: set ${package}_LIBRARY too")
  else()
    _gpustack_record_problem("${named_library} holds no ${stem} library")
  endif()
endfunction()

# Lists the candidates for CUDNN, NCCL or TensorRT, best first, and sets `named` to the variables
# that settle the matter. With `want_spares`, the copies that these rule out are listed as spare.
function(_gpustack_list_candidates name want_spares)
  _gpustack_describe_library(${name})
  foreach(
    property
    IN
    ITEMS candidates seen tried lone_headers lone_folders
  )
    set_property(GLOBAL PROPERTY _gpustack_${property} "")
  endforeach()

  set(named "")
  foreach(variable IN ITEMS ${package}_ROOT ${other_roots} "ENV{${package}_ROOT}")
    _gpustack_paths_in(roots "${variable}")
    if(NOT roots STREQUAL "")
      string(REGEX REPLACE "^ENV{(.*)}$" "\\1" named "${variable}")
      break()
    endif()
  endforeach()
  set(root_variable "${named}")
  set(path_variables "")
  foreach(half IN ITEMS include library)
    string(REPLACE "include" "INCLUDE_DIR" variable "${half}")
    string(TOUPPER "${variable}" variable)
    _gpustack_paths_in(paths ${package}_${variable})
    list(POP_FRONT paths path)
    # A path outside the named root may be another finder's cached guess.
    set(counts TRUE)
    foreach(root IN LISTS roots)
      string(FIND "${path}/" "${root}/" inside)
      set(counts FALSE)
      if(inside EQUAL 0 AND EXISTS "${path}")
        set(counts TRUE)
        break()
      endif()
    endforeach()
    set(named_${half} "")
    if(counts AND NOT "${path}" STREQUAL "")
      set(named_${half} "${path}")
      list(APPEND path_variables ${package}_${variable})
    endif()
  endforeach()

  # Where paths are named, the rest is searched only for a missing half.
  set(spare "")
  if(path_variables)
    set(spare 1)
  endif()
  if(roots STREQUAL "")
    _gpustack_search_usual_places()
  else()
    _gpustack_search_prefixes(${root_variable} FALSE ${roots})
    get_property(numbers GLOBAL PROPERTY _gpustack_candidates)
    if("${numbers}" STREQUAL "")
      foreach(root IN LISTS roots)
        _gpustack_explain_root("${root}")
      endforeach()
    endif()
  endif()
  if(path_variables)
    list(JOIN path_variables " and " named)
    set(spare "")
    set_property(GLOBAL PROPERTY _gpustack_seen "")
    _gpustack_search_named_paths()
  endif()
  if(want_spares AND NOT roots STREQUAL "")
    set(spare 1)
    _gpustack_search_usual_places()
  endif()
  set(named "${named}" PARENT_SCOPE)
endfunction()

# --- Linking ---

# cuDNN's sub-libraries beside `library`, each before those that it needs.
function(_gpustack_cudnn_parts out_names out_files library major)
  get_filename_component(folder "${library}" DIRECTORY)
  set(names "")
  set(files "")
  foreach(
    part
    IN
    ITEMS
      adv_train
      adv_infer
      cnn_train
      cnn_infer
      ops_train
      ops_infer
      adv
      cnn
      ops
      ext
      engines_precompiled
      engines_runtime_compiled
      engines_tensor_ir
      heuristic
      graph
  )
    if(library MATCHES "_static[^/]*$")
      _gpustack_static_file(file "${folder}" cudnn_${part} "${major}")
    else()
      _gpustack_shared_file(file "${folder}" cudnn_${part} "${major}")
    endif()
    if(NOT file STREQUAL "")
      list(APPEND names ${part})
      list(APPEND files "${file}")
    endif()
  endforeach()
  set(${out_names} "${names}" PARENT_SCOPE)
  set(${out_files} "${files}" PARENT_SCOPE)
endfunction()

# The toolkit's libraries of these names, static where it has them so. Absent ones are left out.
function(_gpustack_toolkit_libraries out beside)
  _gpustack_toolkit_roots(roots)
  set(folders "")
  foreach(root IN LISTS roots)
    _gpustack_bases(bases "${root}" FALSE)
    foreach(base IN LISTS bases)
      _gpustack_library_folders(more "${base}" "")
      list(APPEND folders ${more})
    endforeach()
    if(folders)
      break() # Never mix two toolkits.
    endif()
  endforeach()
  set(files "")
  foreach(name IN LISTS ARGN)
    set(file "")
    foreach(pattern IN ITEMS "lib${name}_static.a" "lib${name}.a" "lib${name}.so" "lib${name}.so.*")
      foreach(folder IN LISTS folders beside)
        if("${file}" STREQUAL "")
          _gpustack_glob(matches "${folder}" "${pattern}")
          list(POP_FRONT matches file)
        endif()
      endforeach()
    endforeach()
    list(APPEND files ${file})
  endforeach()
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# All that a program must link for a static `library`, in order. `runtime` is the CUDA runtime's
# link item, or empty to take the toolkit's static one.
function(
  _gpustack_static_link_items
  out
  name
  library
  version
  runtime
)
  _gpustack_describe_library(${name})
  string(REGEX MATCH "^[0-9]+" major "${version}")
  get_filename_component(folder "${library}" DIRECTORY)
  set(items "${library}")
  set(extras "")
  set(
    system
    stdc++
    m
    pthread
    dl
    rt
  )
  if(package STREQUAL "CUDNN")
    _gpustack_cudnn_parts(part_names parts "${library}" ${major})
    list(REMOVE_ITEM items "" ${parts})
    # Up to 8.2 the plain archive holds every part. Engines register themselves when the program
    # starts, so nothing refers to them and the linker has to be told to keep them.
    if(parts AND (major GREATER 8 OR NOT items))
      list(APPEND items -Wl,--whole-archive ${parts} -Wl,--no-whole-archive)
    endif()
    if(major GREATER 8)
      set(extras cublasLt nvrtc nvrtc-builtins nvptxcompiler)
    elseif(major EQUAL 8)
      set(extras cublas cublasLt)
    endif()
    list(APPEND extras culibos)
    if(version VERSION_GREATER_EQUAL 8.3)
      list(PREPEND system z)
    endif()
  endif()
  if(runtime STREQUAL "")
    list(APPEND extras cudart)
  endif()
  _gpustack_toolkit_libraries(extra_files "${folder}" ${extras})
  list(FILTER extra_files EXCLUDE REGEX "builtins\\.so") # NVRTC opens that itself.
  if(WIN32)
    set(system "")
  endif()
  list(APPEND items ${extra_files} ${runtime} ${system})
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# Imports a shared library. `dll` is empty but on Windows. Further arguments go to add_library().
function(_gpustack_import_shared target library dll)
  if(WIN32 AND dll STREQUAL "")
    add_library(${target} UNKNOWN IMPORTED ${ARGN})
  else()
    add_library(${target} SHARED IMPORTED ${ARGN})
  endif()
  if(dll STREQUAL "")
    set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION "${library}")
  else()
    set_target_properties(
      ${target}
      PROPERTIES IMPORTED_LOCATION "${dll}" IMPORTED_IMPLIB "${library}"
    )
  endif()
endfunction()

# A build that finds either file changed or gone configures again.
function(_gpustack_depend_on name include library)
  _gpustack_describe_library(${name})
  list(TRANSFORM version_headers PREPEND "${include}/")
  foreach(file IN LISTS version_headers library)
    if(EXISTS "${file}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    endif()
  endforeach()
endfunction()

# --- Find modules ---

# A target that stands for other link items, unless the project already has one of that name.
# Not an ALIAS, since other packages set properties on targets that they take to be their own.
function(_gpustack_import_group target include)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    set_target_properties(
      ${target}
      PROPERTIES INTERFACE_LINK_LIBRARIES "${ARGN}" INTERFACE_INCLUDE_DIRECTORIES "${include}"
    )
  endif()
endfunction()

# Imports the shared or static library `file`, called `library_name` in file names.
function(_gpustack_import_for_module target name library_name file)
  if(TARGET ${target})
    return()
  endif()
  _gpustack_describe_library(${name})
  if(file MATCHES "(_static[^/]*|\\.a)$")
    _gpustack_import_group(${target} "${${name}_INCLUDE_DIR}" ${${name}_LIBRARIES})
    return()
  endif()
  set(dll "")
  if(WIN32)
    _gpustack_dll_file(dll "${file}" ${library_name} "${${name}_VERSION_MAJOR}")
  endif()
  _gpustack_import_shared(${target} "${file}" "${dll}")
  set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

# Finds the components, given as pairs of a name and a library, beside `library`. Sets
# <name>_<component>_FOUND and _<name>_<component>_LIBRARY, and `lacking` to the required ones that
# are not there.
function(_gpustack_find_components name library version)
  get_filename_component(folder "${library}" DIRECTORY)
  string(REGEX MATCH "^[0-9]+" major "${version}")
  set(pairs ${ARGN})
  set(lacking "")
  while(pairs)
    list(POP_FRONT pairs component library_name)
    _gpustack_shared_file(file "${folder}" ${library_name} "${major}")
    set(_${name}_${component}_LIBRARY "${file}" PARENT_SCOPE)
    if(file STREQUAL "")
      set(${name}_${component}_FOUND FALSE PARENT_SCOPE)
      if(${name}_FIND_REQUIRED_${component})
        list(APPEND lacking ${library_name})
      endif()
    else()
      set(${name}_${component}_FOUND TRUE PARENT_SCOPE)
    endif()
  endwhile()
  set(lacking "${lacking}" PARENT_SCOPE)
endfunction()

# The whole of a find module but its targets. Further arguments are as for the function above.
function(_gpustack_find_module name)
  include(FindPackageHandleStandardArgs)
  _gpustack_list_candidates(${name} FALSE)
  get_property(numbers GLOBAL PROPERTY _gpustack_candidates)
  set(reasons "")
  set(chosen FALSE)
  foreach(number IN LISTS numbers)
    foreach(
      field
      IN
      ITEMS include library version spare problem
    )
      _gpustack_candidate(${field} ${number} ${field})
    endforeach()
    if(spare)
      continue()
    elseif(problem STREQUAL "")
      find_package_check_version("${version}" suits HANDLE_VERSION_RANGE)
      _gpustack_find_components(${name} "${library}" "${version}" ${ARGN})
      if(NOT suits)
        set(problem "${library} is version ${version}, which is not what was asked for")
      elseif(lacking)
        list(JOIN lacking " or " lacking)
        set(problem "${library} has no ${lacking} library beside it")
      else()
        set(chosen TRUE)
        break()
      endif()
    endif()
    string(APPEND reasons "\n   ${problem}")
  endforeach()

  set(
    results
    INCLUDE_DIR
    LIBRARY
    INCLUDE_DIRS
    LIBRARIES
    VERSION
    VERSION_MAJOR
    VERSION_MINOR
    VERSION_PATCH
  )
  foreach(result IN LISTS results)
    set(${name}_${result} "")
  endforeach()
  if(chosen)
    set(${name}_INCLUDE_DIR "${include}")
    set(${name}_INCLUDE_DIRS "${include}")
    set(${name}_LIBRARY "${library}")
    set(${name}_LIBRARIES "${library}")
    if(library MATCHES "(_static[^/]*|\\.a)$")
      _gpustack_static_link_items(${name}_LIBRARIES ${name} "${library}" "${version}" "")
    endif()
    set(${name}_VERSION "${version}")
    string(REPLACE "." ";" version "${version}")
    list(POP_FRONT version ${name}_VERSION_MAJOR ${name}_VERSION_MINOR ${name}_VERSION_PATCH)
    _gpustack_depend_on(${name} "${include}" "${library}")
  elseif(named STREQUAL "")
    get_property(tried GLOBAL PROPERTY _gpustack_tried)
    list(REMOVE_DUPLICATES tried)
    list(JOIN tried ", " tried)
    set(reasons "no usable copy is in the places tried (${tried}).${reasons}")
  else()
    set(reasons "no usable copy is where ${named} points.${reasons}")
  endif()
  if(NOT chosen)
    unset(${name}_VERSION)
    string(
      APPEND reasons
      "\n   Set ${name}_ROOT to the folder that holds its include and lib folders.\n"
    )
    list(REMOVE_ITEM results INCLUDE_DIR LIBRARY) # These two are the user's inputs too.
  endif()
  find_package_handle_standard_args(
    ${name}
    REQUIRED_VARS ${name}_LIBRARY ${name}_INCLUDE_DIR
    VERSION_VAR ${name}_VERSION
    HANDLE_VERSION_RANGE
    HANDLE_COMPONENTS
    REASON_FAILURE_MESSAGE "${reasons}"
  )
  foreach(result IN LISTS results ITEMS FOUND)
    set(${name}_${result} "${${name}_${result}}" PARENT_SCOPE)
  endforeach()
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs component library_name)
    if(${name}_FOUND AND ${name}_${component}_FOUND)
      set(${name}_${component}_FOUND TRUE PARENT_SCOPE)
      _gpustack_import_for_module(${name}::${component} ${name} ${library_name} "${_${name}_${component}_LIBRARY}")
    else()
      set(${name}_${component}_FOUND FALSE PARENT_SCOPE)
    endif()
  endwhile()
endfunction()
