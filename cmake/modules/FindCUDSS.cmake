#[=======================================================================[.rst:
FindCUDSS
---------

Finds NVIDIA cuDSS. Needs CMake 3.20, but no language and no toolkit.

.. code-block:: cmake

  find_package(CUDSS [<version>|<range>] [EXACT] [QUIET] [REQUIRED]
               [COMPONENTS headers])
  target_link_libraries(app PRIVATE CUDSS::cudss CUDA::cudart)

The header and the library always come from one installation. The search goes on
until a copy of the requested version is found.

Imported targets
^^^^^^^^^^^^^^^^

``CUDSS::cudss``
  The library. ``cudss.h`` includes CUDA's headers, so link a CUDA runtime too.
``CUDSS::headers``
  Only the headers, for code that uses ``dlopen``. With ``COMPONENTS headers`` the
  library need not exist.

Result variables
^^^^^^^^^^^^^^^^

None is cached: ``CUDSS_FOUND``, ``CUDSS_VERSION``,
``CUDSS_VERSION_MAJOR``, ``CUDSS_VERSION_MINOR``, ``CUDSS_VERSION_PATCH``,
``CUDSS_INCLUDE_DIR``, ``CUDSS_INCLUDE_DIRS``, ``CUDSS_LIBRARY``, and
``CUDSS_LIBRARIES`` (all that has to be linked).

Hints
^^^^^

``CUDSS_ROOT``
  A variable or environment variable: one or more installations, Python or conda
  environments. It is final: no other copy is taken.
``CUDSS_ROOT_DIR``, ``CUDSS_PATH``, ``CUDSS_HOME``
  As variables, the same. From the environment, only tried first.
``CUDSS_DIR``, ``CUDSS_LIB_DIR``, ``cuDSS_ROOT``, ``cudss_ROOT``
  Variables or environment variables that are only tried first, as is the
  environment's ``CUDSS_INCLUDE_DIR``.
``CUDSS_INCLUDE_DIR``, ``CUDSS_LIBRARY``
  The header's directory, and the library or its directory. Final, unless they lie
  outside a named root.
``CUDSS_STATIC``
  Take the static library, with the toolkit's libraries that it needs.

Then come ``CMAKE_PREFIX_PATH``, the Python or conda environment, the CUDA toolkit
and the system. Of an installation with a directory for each CUDA release, the one
for the build's toolkit is taken, or else the newest.
#]=======================================================================]

if(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/../search/module.cmake")
  message(
    FATAL_ERROR
    "This file of GpuStack's source tree does not work alone. packaging/cmake/write_modules.cmake writes one that does."
  )
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...4.4)

include("${CMAKE_CURRENT_LIST_DIR}/../search/module.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../libraries/cudss.cmake")
_gpustack_run_module(CUDSS)

cmake_policy(POP)
