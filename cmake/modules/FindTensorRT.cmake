#[=======================================================================[.rst:
FindTensorRT
------------

Finds NVIDIA TensorRT, 6 and newer. Needs CMake 3.20, but no language and no toolkit.

.. code-block:: cmake

  find_package(TensorRT [<version>|<range>] [EXACT] [QUIET] [REQUIRED]
               [COMPONENTS OnnxParser Plugin Lean Dispatch headers])
  target_link_libraries(app PRIVATE TensorRT::TensorRT CUDA::cudart)

The headers and the libraries always come from one installation. The search goes
on until a copy with the requested version and components is found.

Imported targets
^^^^^^^^^^^^^^^^

``TensorRT::TensorRT``
  ``nvinfer``. Its headers include CUDA's, so link a CUDA runtime too.
``TensorRT::OnnxParser``, ``TensorRT::Plugin``
  ``nvonnxparser`` and ``nvinfer_plugin``, where they are there.
``TensorRT::Lean``, ``TensorRT::Dispatch``
  ``nvinfer_lean`` and ``nvinfer_dispatch``, the runtimes that take the place of
  ``nvinfer``. If only these are asked for, ``nvinfer`` need not exist.
``TensorRT::headers``
  Only the headers, for code that uses ``dlopen``. With ``COMPONENTS headers`` the
  library need not exist.

Result variables
^^^^^^^^^^^^^^^^

None is cached: ``TensorRT_FOUND``, ``TensorRT_<component>_FOUND``,
``TensorRT_VERSION``, ``TensorRT_VERSION_MAJOR``, ``TensorRT_VERSION_MINOR``,
``TensorRT_VERSION_PATCH``, ``TensorRT_INCLUDE_DIR``, ``TensorRT_INCLUDE_DIRS``,
``TensorRT_LIBRARY`` and ``TensorRT_LIBRARIES``.

Hints
^^^^^

``TensorRT_ROOT``
  A variable or environment variable: one or more installations. It is final: no
  other copy is taken.
``TENSORRT_ROOT``
  As a variable, the same. From the environment, only tried first.
``TensorRT_DIR``, ``TensorRT_LIB_DIR``, ``TENSORRT_HOME``, ``TENSORRT_DIR``, ``TENSORRT_PATH``, ``TRT_ROOT``, ``TRT_LIB_DIR``, ``tensorrt_ROOT``
  Variables or environment variables that are only tried first, as is the
  environment's ``TensorRT_INCLUDE_DIR``.
``TensorRT_INCLUDE_DIR``, ``TensorRT_LIBRARY``
  The headers' directory, and the library or its directory. Final, unless they lie
  outside a named root. The wheels have no headers, so name those and leave the
  library to be found in the active environment.

Then come ``CMAKE_PREFIX_PATH``, the Python or conda environment, the CUDA toolkit
and the system.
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
include("${CMAKE_CURRENT_LIST_DIR}/../libraries/tensorrt.cmake")
_gpustack_run_module(TensorRT)

cmake_policy(POP)
