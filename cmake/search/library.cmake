# --- What is known of a library ---

# The fields of a file in cmake/libraries. CONTRIBUTING.md explains each.
set_property(
  GLOBAL
  PROPERTY
    _gpustack_fields
      TITLE
      STEM
      HEADER
      VERSION_HEADERS
      VERSION_MACROS
      HEADERS
      FOREIGN_HEADERS
      ROOT_VARIABLES
      BASE_DIRECTORIES
      SITE_DIRECTORIES
      HEADER_DIRECTORIES
      LIBRARY_DIRECTORIES
      WINDOWS_DIRECTORIES
      DLL_NAMES
      WHEEL
      WHEEL_DIRECTORIES
      TARGETS
      COMPONENTS
      RUNTIMES
      STATIC_STEMS
      STATIC_NEEDS
      PART_ORDER
      PARTS
      REDUCED_PARTS
      VERSIONED_PARTS_FROM
      RESOURCE
      OPENS
      VERSION_SYMBOL
      VERSION_TEXT
      VERSION_FUNCTION
      MINOR_RULE_FROM
      TRAITS
      NEWEST
      RELEASES
)

# Declares the library that find_package() calls `name`.
function(_gpustack_library name)
  if(NOT "STEM" IN_LIST ARGN OR NOT "HEADER" IN_LIST ARGN)
    message(FATAL_ERROR "The data of ${name} lacks STEM or HEADER.")
  endif()
  set_property(GLOBAL PROPERTY _gpustack_data_${name} "${ARGN}")
  get_property(known GLOBAL PROPERTY _gpustack_libraries)
  if(NOT name IN_LIST known)
    set_property(GLOBAL APPEND PROPERTY _gpustack_libraries ${name})
  endif()
endfunction()

# Sets lib_NAME, and lib_<FIELD> for each field, with the defaults and the layouts that all share.
function(_gpustack_read_library name)
  get_property(fields GLOBAL PROPERTY _gpustack_fields)
  get_property(data GLOBAL PROPERTY _gpustack_data_${name})
  cmake_parse_arguments(given "" "" "${fields}" ${data})
  string(TOLOWER "${name}" lower)
  set(default_TITLE "${name}")
  set(default_VERSION_HEADERS "${given_HEADER}")
  set(default_HEADERS "${given_STEM}*.h")
  set(default_STATIC_STEMS "${given_STEM}")
  set(default_TARGETS "${name}::${lower}")
  list(APPEND given_BASE_DIRECTORIES "targets/{cpu}-linux" "targets/{server_cpu}-linux")
  list(
    APPEND given_BASE_DIRECTORIES
    "targets/{triplet}"
    Library
    cuda
    build
    "v[0-9]*"
  )
  list(APPEND given_SITE_DIRECTORIES "lib*/python*/*-packages" . Lib/site-packages)
  list(APPEND given_HEADER_DIRECTORIES include "include/{triplet}" "include/{cpu}-linux-gnu" .)
  list(APPEND given_LIBRARY_DIRECTORIES "lib/{triplet}" "lib/{cpu}-linux-gnu")
  list(APPEND given_LIBRARY_DIRECTORIES lib64 "lib/{windows_cpu}" lib .)
  foreach(field IN LISTS fields)
    if(DEFINED given_${field})
      set(lib_${field} "${given_${field}}" PARENT_SCOPE)
    elseif(DEFINED default_${field})
      set(lib_${field} "${default_${field}}" PARENT_SCOPE)
    else()
      set(lib_${field} "" PARENT_SCOPE)
    endif()
  endforeach()
  set(lib_NAME "${name}" PARENT_SCOPE)
endfunction()

# Runs what the library's file has for something that is no data. It works on the caller's variables.
macro(_gpustack_run_hook hook)
  if(COMMAND _gpustack_${lib_NAME}_${hook})
    cmake_language(CALL _gpustack_${lib_NAME}_${hook})
  endif()
endmacro()
