#[=======================================================================[.rst:
FindCUSPARSELT
--------------

Finds NVIDIA cuSPARSELt. Needs CMake 3.20, but no language and no toolkit.

.. code-block:: cmake

  find_package(CUSPARSELT [<version>|<range>] [EXACT] [QUIET] [REQUIRED]
               [COMPONENTS headers])
  target_link_libraries(app PRIVATE CUSPARSELT::cusparselt CUDA::cudart)

The header and the library always come from one installation. The search goes on
until a copy of the requested version is found.

Imported targets
^^^^^^^^^^^^^^^^

``CUSPARSELT::cusparselt``
  The library. ``cusparseLt.h`` includes CUDA's headers, so link a CUDA runtime too.
``CUSPARSELT::headers``
  Only the headers, for code that uses ``dlopen``. With ``COMPONENTS headers`` the
  library need not exist.

Result variables
^^^^^^^^^^^^^^^^

None is cached: ``CUSPARSELT_FOUND``, ``CUSPARSELT_VERSION``,
``CUSPARSELT_VERSION_MAJOR``, ``CUSPARSELT_VERSION_MINOR``, ``CUSPARSELT_VERSION_PATCH``,
``CUSPARSELT_INCLUDE_DIR``, ``CUSPARSELT_INCLUDE_DIRS``, ``CUSPARSELT_LIBRARY``, and
``CUSPARSELT_LIBRARIES`` (all that has to be linked).

Hints
^^^^^

``CUSPARSELT_ROOT``
  A variable or environment variable: one or more installations, Python or conda
  environments. It is final: no other copy is taken.
``CUSPARSELT_ROOT_DIR``, ``CUSPARSELT_PATH``, ``CUSPARSELT_HOME``
  As variables, the same. From the environment, only tried first.
``CUSPARSELT_DIR``, ``CUSPARSELT_LIB_DIR``, ``cuSPARSELt_ROOT``, ``cusparselt_ROOT``
  Variables or environment variables that are only tried first, as is the
  environment's ``CUSPARSELT_INCLUDE_DIR``.
``CUSPARSELT_INCLUDE_DIR``, ``CUSPARSELT_LIBRARY``
  The header's directory, and the library or its directory. Final, unless they lie
  outside a named root.
``CUSPARSELT_STATIC``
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
include("${CMAKE_CURRENT_LIST_DIR}/../libraries/cusparselt.cmake")
_gpustack_run_module(CUSPARSELT)

cmake_policy(POP)
