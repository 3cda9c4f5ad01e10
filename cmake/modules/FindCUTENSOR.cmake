#[=======================================================================[.rst:
FindCUTENSOR
------------

Finds NVIDIA cuTENSOR. Needs CMake 3.20, but no language and no toolkit.

.. code-block:: cmake

  find_package(CUTENSOR [<version>|<range>] [EXACT] [QUIET] [REQUIRED]
               [COMPONENTS Mg headers])
  target_link_libraries(app PRIVATE CUTENSOR::cutensor CUDA::cudart)

The header and the library always come from one installation. The search goes on
until a copy of the requested version is found.

Imported targets
^^^^^^^^^^^^^^^^

``CUTENSOR::cutensor``
  The library. ``cutensor.h`` includes CUDA's headers, so link a CUDA runtime too.
``CUTENSOR::Mg``
  The multi-GPU library ``cutensorMg``, where it is there.
``CUTENSOR::headers``
  Only the headers, for code that uses ``dlopen``. With ``COMPONENTS headers`` the
  library need not exist.

Result variables
^^^^^^^^^^^^^^^^

None is cached: ``CUTENSOR_FOUND``, ``CUTENSOR_VERSION``,
``CUTENSOR_VERSION_MAJOR``, ``CUTENSOR_VERSION_MINOR``, ``CUTENSOR_VERSION_PATCH``,
``CUTENSOR_INCLUDE_DIR``, ``CUTENSOR_INCLUDE_DIRS``, ``CUTENSOR_LIBRARY``, and
``CUTENSOR_LIBRARIES`` (all that has to be linked).

Hints
^^^^^

``CUTENSOR_ROOT``
  A variable or environment variable: one or more installations, Python or conda
  environments. It is final: no other copy is taken.
``CUTENSOR_ROOT_DIR``, ``CUTENSOR_PATH``, ``CUTENSOR_HOME``
  As variables, the same. From the environment, only tried first.
``CUTENSOR_DIR``, ``CUTENSOR_LIB_DIR``, ``cuTENSOR_ROOT``, ``cutensor_ROOT``
  Variables or environment variables that are only tried first, as is the
  environment's ``CUTENSOR_INCLUDE_DIR``.
``CUTENSOR_INCLUDE_DIR``, ``CUTENSOR_LIBRARY``
  The header's directory, and the library or its directory. Final, unless they lie
  outside a named root.
``CUTENSOR_STATIC``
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
include("${CMAKE_CURRENT_LIST_DIR}/../libraries/cutensor.cmake")
_gpustack_run_module(CUTENSOR)

cmake_policy(POP)
