#[=======================================================================[.rst:
FindNCCL
--------

Finds NVIDIA NCCL 1 and 2. Needs CMake 3.20, but no language and no toolkit.

.. code-block:: cmake

  find_package(NCCL [<version>|<range>] [EXACT] [QUIET] [REQUIRED])
  target_link_libraries(app PRIVATE NCCL::nccl CUDA::cudart)

The header and the library always come from one installation. The search goes on
until a copy of the requested version is found. NCCL 1 has its version only in
the name of its shared library; without one it is reported as 1.0.0.

Imported targets
^^^^^^^^^^^^^^^^

``NCCL::nccl``, ``NCCL::NCCL``, ``nccl::nccl``
  The library. ``nccl.h`` includes CUDA's headers, so link a CUDA runtime too.
``NCCL::nccl_static``
  The static library, where there is one.

NCCL's own ``find_package(NCCL CONFIG)`` may come before or after this module.
The targets of whichever comes first are kept.

Result variables
^^^^^^^^^^^^^^^^

None is cached: ``NCCL_FOUND``, ``NCCL_VERSION``, ``NCCL_VERSION_MAJOR``,
``NCCL_VERSION_MINOR``, ``NCCL_VERSION_PATCH``, ``NCCL_INCLUDE_DIR``,
``NCCL_INCLUDE_DIRS``, ``NCCL_LIBRARY``, and ``NCCL_LIBRARIES`` (all that has to
be linked).

Hints
^^^^^

``NCCL_ROOT``
  A variable or environment variable: one or more installations, source trees,
  Python or conda environments. It is final: no other copy is taken.
``NCCL_ROOT_DIR``, ``NCCL_HOME``
  As variables, the same. From the environment, only tried first.
``NCCL_INCLUDE_DIR``, ``NCCL_LIBRARY``
  The header's folder, and the library or its folder. Final, unless they lie
  outside a named root.
``NCCL_STATIC``
  Take the static library.

Then come ``CMAKE_PREFIX_PATH``, the Python or conda environment, the CUDA toolkit,
the HPC SDK (``NVHPC_ROOT``) and the system.
#]=======================================================================]

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...4.4)

include("${CMAKE_CURRENT_LIST_DIR}/GpuStackLibrarySearch.cmake")

function(_gpustack_find_nccl)
  # If NCCL's own config came first, the results must describe the copy that its target links.
  if(TARGET NCCL::nccl AND NCCL_CONFIG MATCHES "^(.*)/lib[^/]*(/[^/]+)?/cmake/[^/]+/[^/]+$")
    set(NCCL_ROOT "${CMAKE_MATCH_1}")
  endif()
  _gpustack_find_module(NCCL)
  foreach(
    result
    IN
    ITEMS FOUND INCLUDE_DIRS LIBRARIES VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH
  )
    set(NCCL_${result} "${NCCL_${result}}" PARENT_SCOPE)
  endforeach()
  if(NOT NCCL_FOUND)
    return()
  endif()
  set(NCCL_INCLUDE_DIR "${NCCL_INCLUDE_DIR}" PARENT_SCOPE)
  set(NCCL_LIBRARY "${NCCL_LIBRARY}" PARENT_SCOPE)

  _gpustack_import_for_module(NCCL::nccl NCCL nccl "${NCCL_LIBRARY}")
  _gpustack_import_group(NCCL::NCCL "${NCCL_INCLUDE_DIR}" NCCL::nccl)
  _gpustack_import_group(nccl::nccl "${NCCL_INCLUDE_DIR}" NCCL::nccl)
  # NCCL's own config stops with an error if it finds only some of its targets defined.
  get_filename_component(folder "${NCCL_LIBRARY}" DIRECTORY)
  _gpustack_static_file(archive "${folder}" nccl "${NCCL_VERSION_MAJOR}")
  if(NOT archive STREQUAL "")
    _gpustack_static_link_items(items NCCL "${archive}" "${NCCL_VERSION}" "")
    _gpustack_import_group(NCCL::nccl_static "${NCCL_INCLUDE_DIR}" ${items})
  endif()
endfunction()

_gpustack_find_nccl()

cmake_policy(POP)
