# Defines the commands, then does the work of one find_package(GpuStack).

if(NOT COMMAND _gpustack_find_package)
  # Outside our policy scope, so that CUDA is enabled under the project's own policies.
  include("${CMAKE_CURRENT_LIST_DIR}/../gpustack_enable_cuda.cmake")

  cmake_policy(PUSH)
  cmake_policy(VERSION 3.20...4.4)
  include("${CMAKE_CURRENT_LIST_DIR}/../gpustack_install_runtime.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/state.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/request.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/probe.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/links.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/enable.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/finish.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/find.cmake")
  cmake_policy(POP)
endif()

_gpustack_find_package()
