include(CMakeFindDependencyMacro)
find_dependency(GpuStack COMPONENTS CUDNN)
include("${CMAKE_CURRENT_LIST_DIR}/shapes-targets.cmake")
