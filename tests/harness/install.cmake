# Installs the package and moves it, so that every test also shows that it is relocatable. Then
# learns where this machine's own CUDA stack is.

file(REMOVE_RECURSE "${PREFIX}")
run("${CMAKE_COMMAND}" --install "${PACKAGE_BINARY_DIR}" --prefix "${WORK}/first")
file(RENAME "${WORK}/first" "${PREFIX}")

set(COMMON_OPTIONS -DGPUSTACK_DETECT=OFF)
write_project(CXX "find_package(GpuStack QUIET OPTIONAL_COMPONENTS CUDNN NCCL)")
configure()
set(stack "")
set(names CUDA CUDA_VERSION CUDNN NCCL)
set(fields "toolkit root" "toolkit version" "libraries 0 include_dir" "libraries 1 include_dir")
foreach(name field IN ZIP_LISTS names fields)
  string(REPLACE " " ";" keys "${field}")
  string(JSON value ERROR_VARIABLE absent GET "${REPORT}" ${keys})
  string(REGEX REPLACE "/include(/[^/]+)?$" "" value "${value}")
  string(APPEND stack "set(REAL_${name} [==[${value}]==])\n")
endforeach()
file(WRITE "${TESTS_BINARY_DIR}/real_stack.cmake" "${stack}")
