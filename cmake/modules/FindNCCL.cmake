#[=======================================================================[.rst:
FindNCCL
--------

Finds NVIDIA NCCL 1 and 2. Needs CMake 3.20, but no language and no toolkit.

.. code-block:: cmake

  find_package(NCCL [<version>|<range>] [EXACT] [QUIET] [REQUIRED] [COMPONENTS headers])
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
``NCCL::headers``
  Only the headers, for code that uses ``dlopen``. With ``COMPONENTS headers`` the
  library need not exist.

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
``NCCL_DIR``, ``NCCL_LIB_DIR``, ``NCCL_PATH``, ``NCCL_INSTALL_PATH``, ``nccl_ROOT``
  Variables or environment variables that are only tried first, as is the
  environment's ``NCCL_INCLUDE_DIR``.
``NCCL_INCLUDE_DIR``, ``NCCL_LIBRARY``
  The header's directory, and the library or its directory. Final, unless they lie
  outside a named root.
``NCCL_STATIC``
  Take the static library.

Then come ``CMAKE_PREFIX_PATH``, the Python or conda environment, the CUDA toolkit,
the HPC SDK (``NVHPC_ROOT``) and the system.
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
include("${CMAKE_CURRENT_LIST_DIR}/../libraries/nccl.cmake")
_gpustack_run_module(NCCL)

cmake_policy(POP)
