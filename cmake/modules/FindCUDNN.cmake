#[=======================================================================[.rst:
FindCUDNN
---------

Finds NVIDIA cuDNN, 5.1 and newer. Needs CMake 3.20, but no language and no toolkit.

.. code-block:: cmake

  find_package(CUDNN [<version>|<range>] [EXACT] [QUIET] [REQUIRED] [COMPONENTS headers])
  target_link_libraries(app PRIVATE CUDNN::cudnn CUDA::cudart)

The header and the library always come from one installation. The search goes on
until a copy of the requested version is found.

Imported targets
^^^^^^^^^^^^^^^^

``CUDNN::cudnn``, ``CuDNN::CuDNN``
  The library. ``cudnn.h`` includes CUDA's headers, so link a CUDA runtime too.
``CUDNN::cudnn_<part>``
  Each sub-library that is there, such as ``CUDNN::cudnn_graph``.
``CUDNN::cudnn_all``
  The library and all of its sub-libraries.
``CUDNN::headers``
  Only the headers, for code that uses ``dlopen``. With ``COMPONENTS headers`` the
  library need not exist.

Result variables
^^^^^^^^^^^^^^^^

None is cached: ``CUDNN_FOUND``, ``CUDNN_VERSION``, ``CUDNN_VERSION_MAJOR``,
``CUDNN_VERSION_MINOR``, ``CUDNN_VERSION_PATCH``, ``CUDNN_INCLUDE_DIR``,
``CUDNN_INCLUDE_DIRS``, ``CUDNN_LIBRARY``, and ``CUDNN_LIBRARIES`` (all that has
to be linked).

Hints
^^^^^

``CUDNN_ROOT``
  A variable or environment variable: one or more installations, Python or conda
  environments. It is final: no other copy is taken.
``CUDNN_ROOT_DIR``, ``CUDNN_PATH``, ``CUDNN_HOME``
  As variables, the same. From the environment, only tried first.
``CUDNN_DIR``, ``CUDNN_LIB_DIR``, ``CUDNN_INSTALL_PATH``, ``cuDNN_ROOT``, ``cudnn_ROOT``
  Variables or environment variables that are only tried first, as is the
  environment's ``CUDNN_INCLUDE_DIR``.
``CUDNN_INCLUDE_DIR``, ``CUDNN_LIBRARY``
  The header's directory, and the library or its directory. Final, unless they lie
  outside a named root.
``CUDNN_STATIC``
  Take the static libraries, with the toolkit's libraries that they need.

Then come ``CMAKE_PREFIX_PATH``, the Python or conda environment, the CUDA toolkit
and the system. Of an installation with a directory for each CUDA release, the one
for ``CUDAToolkit_VERSION`` is taken, or else the newest.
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
include("${CMAKE_CURRENT_LIST_DIR}/../libraries/cudnn.cmake")
_gpustack_run_module(CUDNN)

cmake_policy(POP)
