#[=======================================================================[.rst:
FindTensorRT
------------

Finds NVIDIA TensorRT, 6 and newer. Needs CMake 3.20, but no language and no toolkit.

.. code-block:: cmake

  find_package(TensorRT [<version>|<range>] [EXACT] [QUIET] [REQUIRED]
               [COMPONENTS OnnxParser Plugin])
  target_link_libraries(app PRIVATE TensorRT::TensorRT CUDA::cudart)

The headers and the libraries always come from one installation. The search goes
on until a copy with the requested version and components is found.

Imported targets
^^^^^^^^^^^^^^^^

``TensorRT::TensorRT``
  ``nvinfer``. Its headers include CUDA's, so link a CUDA runtime too.
``TensorRT::OnnxParser``, ``TensorRT::Plugin``
  ``nvonnxparser`` and ``nvinfer_plugin``, where they are there.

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
``TensorRT_INCLUDE_DIR``, ``TensorRT_LIBRARY``
  The headers' folder, and the library or its folder. Final, unless they lie
  outside a named root. The wheels have no headers, so name those and leave the
  library to be found in the active environment.

Then come ``CMAKE_PREFIX_PATH``, the Python or conda environment, the CUDA toolkit
and the system.
#]=======================================================================]

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...4.4)

include("${CMAKE_CURRENT_LIST_DIR}/GpuStackLibrarySearch.cmake")

_gpustack_find_module(TensorRT OnnxParser nvonnxparser Plugin nvinfer_plugin)
if(TensorRT_FOUND)
  _gpustack_import_for_module(TensorRT::TensorRT TensorRT nvinfer "${TensorRT_LIBRARY}")
  foreach(_gpustack_component IN ITEMS OnnxParser Plugin)
    if(TensorRT_${_gpustack_component}_FOUND)
      set_property(
        TARGET TensorRT::${_gpustack_component}
        PROPERTY INTERFACE_LINK_LIBRARIES TensorRT::TensorRT
      )
    endif()
  endforeach()
  unset(_gpustack_component)
endif()

cmake_policy(POP)
