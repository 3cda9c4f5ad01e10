# Defines the commands, then does the work of one find_package(GpuStack).
#
# The package keeps its state in records; search/records.cmake says what those are.
#   package       this copy of GpuStack: its version and its probe
#   run           this configure run
#   stack         the probe's first sound answer, which fixes the toolkit and the architectures
#   found_<X>     the copy of a library that the run has taken

if(NOT COMMAND _gpustack_find_package)
  # Outside our policy scope, so that CUDA is enabled and tests are added under the project's own.
  include("${CMAKE_CURRENT_LIST_DIR}/../commands/gpustack_enable_cuda.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/../commands/gpustack_add_test.cmake")

  cmake_policy(PUSH)
  cmake_policy(VERSION 3.20...4.4)
  # gersemi: off
  foreach(_gpustack_file IN ITEMS
    libraries writing probe probe_build options request torch find enabling share finish
    targets forwarding header links fingerprint freshness verify
    tree linked runtime every_target picked device_link check shipping recorded inline tests
    ../commands/gpustack_install_dependency ../commands/gpustack_install_runtime
    ../commands/gpustack_target_sources
    ../commands/gpustack_select_architectures ../commands/gpustack_test_on_gpus
    ../commands/gpustack_share_choices ../commands/gpustack_use_wheels)
    # gersemi: on
    include("${CMAKE_CURRENT_LIST_DIR}/${_gpustack_file}.cmake")
  endforeach()
  unset(_gpustack_file)
  cmake_policy(POP)
endif()

_gpustack_find_package()
