set(CPACK_PACKAGE_NAME gpustack)
set(CPACK_PACKAGE_VERSION "${_gpustack_version}")
set(CPACK_PACKAGE_VENDOR "The GpuStack authors")
set(CPACK_PACKAGE_CONTACT "The GpuStack authors")
set(
  CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "CMake package that finds and checks CUDA, cuDNN, NCCL and TensorRT"
)
set(
  CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "It names what would go wrong at configure time, and comes with gpustack-doctor."
)
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
string(
  TOLOWER "gpustack-${_gpustack_version}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
  CPACK_PACKAGE_FILE_NAME
)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.20)")
if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ)
endif()
include(CPack)
