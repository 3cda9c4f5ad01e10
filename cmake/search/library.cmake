# --- What is known of a library ---
#
# Each library has a record under its name in find_package(). The fields in capitals are those of its
# file in cmake/libraries, which CONTRIBUTING.md explains. The others belong to its latest search.

# gersemi: off
_gpustack_set(libraries fields "")
_gpustack_append(libraries fields
  TITLE STEM HEADER HEADERS FOREIGN_HEADERS VERSION_HEADERS VERSION_MACROS ROOT_VARIABLES HINT_VARIABLES
  BASE_DIRECTORIES SITE_DIRECTORIES HEADER_DIRECTORIES LIBRARY_DIRECTORIES WINDOWS_DIRECTORIES DLL_NAMES
  WHEEL WHEEL_DIRECTORIES TARGETS COMPONENTS RUNTIMES STATIC_STEMS STATIC_NEEDS
  PART_ORDER PARTS REDUCED_PARTS VERSIONED_PARTS_FROM RESOURCE OPENS ZLIB_RELEASES
  VERSION_SYMBOL VERSION_TEXT VERSION_FUNCTION MINOR_RULE_FROM TRAITS NEWEST RELEASES)
# gersemi: on

# Declares a library, and adds the defaults and the layouts that all libraries share.
function(_gpustack_library name)
  _gpustack_get(libraries fields)
  cmake_parse_arguments(given "" "" "${fields}" ${ARGN})
  if(NOT DEFINED given_STEM OR NOT DEFINED given_HEADER)
    message(FATAL_ERROR "The data of ${name} lacks STEM or HEADER.")
  endif()
  string(TOLOWER "${name}" lower)
  set(default_TITLE ${name})
  set(default_VERSION_HEADERS ${given_HEADER})
  set(default_HEADERS "${given_STEM}*.h")
  set(default_STATIC_STEMS ${given_STEM})
  set(default_TARGETS ${name}::${lower})
  foreach(field IN LISTS fields)
    set(${field} "${given_${field}}")
    if(NOT DEFINED given_${field} AND DEFINED default_${field})
      set(${field} "${default_${field}}")
    endif()
  endforeach()
  list(APPEND HINT_VARIABLES "${name}_DIR;${name}_INCLUDE_DIR;${name}_LIB_DIR;${lower}_ROOT")
  if(DEFINED given_TITLE)
    list(APPEND HINT_VARIABLES ${TITLE}_ROOT)
  endif()
  list(APPEND BASE_DIRECTORIES "targets/{cpu}-linux;targets/{server_cpu}-linux;targets/{triplet}")
  list(APPEND BASE_DIRECTORIES "Library;cuda;build;v[0-9]*")
  list(APPEND SITE_DIRECTORIES "lib*/python*/*-packages;.;Lib/site-packages")
  list(APPEND HEADER_DIRECTORIES "include;include/{triplet};include/{cpu}-linux-gnu;.")
  list(APPEND LIBRARY_DIRECTORIES "lib/{triplet};lib/{cpu}-linux-gnu;lib64;lib/{windows_cpu};lib;.")
  _gpustack_save(${name} ${fields})
  _gpustack_append(libraries declared ${name})
endfunction()

# Calls the function that the library's file has for something that is no data, if it has one.
macro(_gpustack_run_hook name hook)
  if(COMMAND _gpustack_${name}_${hook})
    cmake_language(CALL _gpustack_${name}_${hook} ${ARGN})
  endif()
endmacro()

function(_gpustack_is_static out file)
  set(${out} FALSE PARENT_SCOPE)
  if(file MATCHES "(_static[^/]*|\\.a)$")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# The stem under which `file` is known: the library's own, or that of one of its runtimes.
function(_gpustack_stem_of out name file)
  _gpustack_get(${name} STEM RUNTIMES)
  set(${out} ${STEM} PARENT_SCOPE)
  foreach(runtime IN LISTS RUNTIMES)
    string(REGEX REPLACE ".* " "" stem "${runtime}")
    if(file MATCHES "${stem}[^/]*$")
      set(${out} ${stem} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()
