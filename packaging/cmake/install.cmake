# The installed tree mirrors the source tree under share/gpustack, so that a probe can be built
# from it when the shipped one does not run.

include(GNUInstallDirs)
set(
  GPUSTACK_INSTALL_PROBE_DIR
  "${CMAKE_INSTALL_LIBEXECDIR}/gpustack"
  CACHE STRING
  "Where the probe is installed"
)
mark_as_advanced(GPUSTACK_INSTALL_PROBE_DIR)

set(home "${CMAKE_INSTALL_DATADIR}/gpustack")
set(staged "${PROJECT_BINARY_DIR}/to-install")

install(TARGETS gpustack-probe DESTINATION "${GPUSTACK_INSTALL_PROBE_DIR}")
install(TARGETS gpustack-doctor DESTINATION "${CMAKE_INSTALL_BINDIR}")
install(DIRECTORY src DESTINATION "${home}" PATTERN doctor EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(
  DIRECTORY cmake
  DESTINATION "${home}"
  PATTERN "Find*.cmake" EXCLUDE
  PATTERN "*.cmake.in" EXCLUDE
)
install(DIRECTORY data docs DESTINATION "${home}")
install(FILES packaging/cmake/toolchain.cmake LICENSE README.md CHANGELOG.md DESTINATION "${home}")

get_filename_component(config_dir "${home}/cmake" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")
get_filename_component(
  probe_dir
  "${GPUSTACK_INSTALL_PROBE_DIR}"
  ABSOLUTE
  BASE_DIR "${CMAKE_INSTALL_PREFIX}"
)
file(RELATIVE_PATH probe "${config_dir}" "${probe_dir}/gpustack-probe${CMAKE_EXECUTABLE_SUFFIX}")
set(doctors "")
foreach(directory IN ITEMS "${CMAKE_INSTALL_FULL_BINDIR}" "${probe_dir}")
  file(
    RELATIVE_PATH
    doctor
    "${config_dir}"
    "${directory}/gpustack-doctor${CMAKE_EXECUTABLE_SUFFIX}"
  )
  list(APPEND doctors "\${CMAKE_CURRENT_LIST_DIR}/${doctor}")
endforeach()
_gpustack_write_package_files(
  "${staged}/GpuStackConfig.cmake" "${staged}/GpuStackConfigVersion.cmake" "${_gpustack_version}"
  "\${CMAKE_CURRENT_LIST_DIR}" "\${CMAKE_CURRENT_LIST_DIR}/${probe}" ${doctors}
)
install(
  FILES "${staged}/GpuStackConfig.cmake" "${staged}/GpuStackConfigVersion.cmake"
  DESTINATION "${home}/cmake"
)

# Projects pass a finder on as one file.
include("${CMAKE_CURRENT_LIST_DIR}/write_modules.cmake")
file(
  GLOB inlined
  CONFIGURE_DEPENDS
  cmake/modules/*.cmake
  cmake/search/*.cmake
  cmake/libraries/*.cmake
)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inlined})
file(REMOVE_RECURSE "${staged}/modules")
_gpustack_write_modules("${staged}/modules")
install(DIRECTORY "${staged}/modules" DESTINATION "${home}/cmake")

if(_gpustack_is_top_level AND SKBUILD)
  # A wheel's data goes to the environment's prefix.
  function(_gpustack_forward file directory)
    cmake_path(GET file FILENAME name)
    string(REGEX REPLACE "[^/]+" ".." to_prefix "${directory}")
    configure_file(packaging/python/forward.cmake.in "${staged}/python/${name}" @ONLY)
    install(FILES "${staged}/python/${name}" ${ARGN} DESTINATION "${SKBUILD_DATA_DIR}/${directory}")
  endfunction()
  _gpustack_forward(cmake/GpuStackConfig.cmake share/cmake/GpuStack "${staged}/GpuStackConfigVersion.cmake")
  _gpustack_forward(toolchain.cmake share/gpustack)
elseif(_gpustack_is_top_level)
  include("${CMAKE_CURRENT_LIST_DIR}/cpack.cmake")
endif()
