cmake_minimum_required(VERSION 3.20)
project(leaky CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(GpuStack REQUIRED COMPONENTS Torch)
gpustack_enable_cuda()

python_add_library(_native MODULE WITH_SOABI src/module.cpp src/leaky.cu)
target_link_libraries(_native PRIVATE GpuStack::torch_python)
install(TARGETS _native DESTINATION leaky)

# Without pip, as in ci/gpu-check, the tests import the package from the build tree.
if(NOT SKBUILD)
  set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY leaky)
  configure_file(src/leaky/__init__.py leaky/__init__.py COPYONLY)
  enable_testing()
  set(test "${PROJECT_SOURCE_DIR}/tests/operator_test.py")
  add_test(NAME torch-operator.host COMMAND Python::Interpreter "${test}" cpu)
  gpustack_add_test(NAME torch-operator.device COMMAND Python::Interpreter "${test}" cuda)
  foreach(kind IN ITEMS host device)
    set_tests_properties(
      torch-operator.${kind}
      PROPERTIES LABELS ${kind} TIMEOUT 90 ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}"
    )
  endforeach()
endif()
