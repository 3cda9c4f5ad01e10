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

# Declares the library that find_package() calls `name`, and adds the layouts that all share.
function(_gpustack_library name)
  get_property(fields GLOBAL PROPERTY _gpustack_fields)
  foreach(field IN LISTS fields)
    set(lib_${field} "")
  endforeach()
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "${fields}")
  if(DEFINED given_UNPARSED_ARGUMENTS OR NOT DEFINED given_STEM OR NOT DEFINED given_HEADER)
    message(
      FATAL_ERROR
      "The data of ${name} lacks STEM or HEADER, or starts with an unknown field."
    )
  endif()
  string(TOLOWER "${name}" lower)
  set(lib_TITLE "${name}")
  set(lib_VERSION_HEADERS "${given_HEADER}")
  set(lib_HEADERS "${given_STEM}*.h")
  set(lib_STATIC_STEMS "${given_STEM}")
  set(lib_TARGETS "${name}::${lower}")
  foreach(field IN LISTS fields)
    if(DEFINED given_${field})
      set(lib_${field} "${given_${field}}")
    endif()
  endforeach()

  list(APPEND lib_BASE_DIRECTORIES "targets/{cpu}-linux" "targets/{server_cpu}-linux")
  list(
    APPEND lib_BASE_DIRECTORIES
    "targets/{triplet}"
    Library
    cuda
    build
    "v[0-9]*"
  )
  list(APPEND lib_SITE_DIRECTORIES "lib*/python*/*-packages" . Lib/site-packages)
  list(APPEND lib_HEADER_DIRECTORIES include "include/{triplet}" "include/{cpu}-linux-gnu" .)
  list(APPEND lib_LIBRARY_DIRECTORIES "lib/{triplet}" "lib/{cpu}-linux-gnu")
  list(APPEND lib_LIBRARY_DIRECTORIES lib64 "lib/{windows_cpu}" lib .)

  foreach(field IN LISTS fields)
    set_property(GLOBAL PROPERTY _gpustack_data_${name}_${field} "${lib_${field}}")
  endforeach()
  get_property(known GLOBAL PROPERTY _gpustack_libraries)
  if(NOT name IN_LIST known)
    set_property(GLOBAL APPEND PROPERTY _gpustack_libraries ${name})
  endif()
endfunction()

# Sets lib_NAME, and lib_<FIELD> for each of the fields, or with none for all.
function(_gpustack_read_library name)
  set(fields ${ARGN})
  if(NOT fields)
    get_property(fields GLOBAL PROPERTY _gpustack_fields)
  endif()
  foreach(field IN LISTS fields)
    get_property(value GLOBAL PROPERTY _gpustack_data_${name}_${field})
    set(lib_${field} "${value}" PARENT_SCOPE)
  endforeach()
  set(lib_NAME "${name}" PARENT_SCOPE)
endfunction()

# Runs what the library's file has for something that is no data. It works on the caller's variables.
macro(_gpustack_run_hook hook)
  if(COMMAND _gpustack_${lib_NAME}_${hook})
    cmake_language(CALL _gpustack_${lib_NAME}_${hook})
  endif()
endmacro()
