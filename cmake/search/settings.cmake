# --- What CMake's own variables say of any search ---

# The directories in variables such as CMAKE_PREFIX_PATH, and in the environment's of the same name.
function(_gpustack_cmake_paths out)
  set(names "")
  _gpustack_is_searched(use_variables CMAKE)
  _gpustack_is_searched(use_environment CMAKE_ENVIRONMENT)
  foreach(name IN LISTS ARGN)
    if(use_variables)
      list(APPEND names ${name})
    endif()
    if(use_environment)
      list(APPEND names "ENV{${name}}")
    endif()
  endforeach()
  _gpustack_read_paths(paths ${names})
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

# The <Package>_ROOT of each find_package() that this one is called from.
function(_gpustack_outer_roots out)
  set(names "")
  _gpustack_is_searched(use_roots PACKAGE_ROOT)
  if(use_roots)
    # find_package() defines this variable for as long as it runs.
    get_cmake_property(packages VARIABLES)
    list(FILTER packages INCLUDE REGEX "_FIND_COMPONENTS$")
    list(TRANSFORM packages REPLACE "_FIND_COMPONENTS$" "")
    list(REMOVE_ITEM packages "${CMAKE_FIND_PACKAGE_NAME}")
    foreach(package IN LISTS packages)
      string(TOUPPER "${package}" upper)
      list(APPEND names ${package}_ROOT ${upper}_ROOT "ENV{${package}_ROOT}" "ENV{${upper}_ROOT}")
    endforeach()
  endif()
  _gpustack_read_paths(roots ${names})
  set(${out} "${roots}" PARENT_SCOPE)
endfunction()

# The packages of the interpreter that FindPython found, and its environment.
function(_gpustack_found_python out)
  _gpustack_read_paths(prefixes Python_SITEARCH Python_SITELIB Python3_SITEARCH Python3_SITELIB)
  _gpustack_read_paths(interpreters Python_EXECUTABLE Python3_EXECUTABLE)
  list(FILTER interpreters INCLUDE REGEX "/(bin|Scripts)/[^/]+$")
  list(TRANSFORM interpreters REPLACE "/[^/]+/[^/]+$" "")
  # The system's own interpreter must not move the system's libraries up the order.
  list(FILTER interpreters EXCLUDE REGEX "^(/usr|/usr/local)?$")
  list(APPEND prefixes ${interpreters})
  set(${out} "${prefixes}" PARENT_SCOPE)
endfunction()

# Fills the record `settings` with what bears on every search of one find_package().
function(_gpustack_read_settings)
  _gpustack_read_paths(
    ignored CMAKE_IGNORE_PATH CMAKE_SYSTEM_IGNORE_PATH CMAKE_IGNORE_PREFIX_PATH CMAKE_SYSTEM_IGNORE_PREFIX_PATH
  )
  _gpustack_read_paths(
    find_roots CMAKE_FIND_ROOT_PATH CMAKE_SYSROOT CMAKE_SYSROOT_COMPILE CMAKE_SYSROOT_LINK
  )
  _gpustack_outer_roots(outer_roots)
  _gpustack_cmake_paths(cmake_prefixes CMAKE_PREFIX_PATH)
  _gpustack_found_python(pythons)
  set(torch_site "")
  _gpustack_save(settings ignored find_roots outer_roots cmake_prefixes pythons torch_site)
endfunction()

# The major release of the build's CUDA, if one of CMake's variables tells.
function(_gpustack_stated_cuda_major out)
  set(${out} "" PARENT_SCOPE)
  set(sources GpuStack_CUDA_VERSION CUDAToolkit_VERSION CMAKE_CUDA_COMPILER_TOOLKIT_VERSION)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
    list(APPEND sources CMAKE_CUDA_COMPILER_VERSION)
  endif()
  foreach(source IN LISTS sources)
    if(${source} MATCHES "^[0-9]+")
      set(${out} "${CMAKE_MATCH_0}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()
