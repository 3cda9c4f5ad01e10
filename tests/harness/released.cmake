# For the scenarios in released/, which hold the package to what earlier releases promised.

# Reads that release's names, and sets FIXTURES to its directory.
macro(use_release version)
  set(FIXTURES "${SOURCE_DIR}/tests/released/${version}")
  include("${FIXTURES}/names.cmake")
endmacro()

# Unpacks the release from git's history into WORK/release.
macro(need_release_from_history)
  execute_process(
    COMMAND git -C "${SOURCE_DIR}" archive -o "${WORK}/release.tar" ${RELEASE_COMMIT}
    RESULT_VARIABLE result
    ERROR_QUIET
  )
  if(NOT result EQUAL 0)
    if("$ENV{GITHUB_ACTIONS}" STREQUAL "true")
      fail("this checkout lacks commit ${RELEASE_COMMIT}: give it fetch-depth 0")
    endif()
    skip("this clone lacks commit ${RELEASE_COMMIT}; the stored fixtures are tested instead")
  endif()
  file(REMOVE_RECURSE "${WORK}/release")
  file(ARCHIVE_EXTRACT INPUT "${WORK}/release.tar" DESTINATION "${WORK}/release")
endmacro()

# Installs that release in a new PREFIX. With no ready probe it compiles its own, which is quicker than
# building all of it.
macro(install_the_release version)
  set(PREFIX "${WORK}/prefix")
  set(home "${PREFIX}/share/gpustack")
  file(REMOVE_RECURSE "${PREFIX}")
  file(
    COPY "${WORK}/release/cmake" "${WORK}/release/src" "${WORK}/release/LICENSE"
    DESTINATION "${home}"
  )
  set(GPUSTACK_CONFIG_VERSION ${version})
  set(GPUSTACK_CONFIG_CMAKE_DIR "${home}/cmake")
  configure_file("${home}/cmake/GpuStackConfig.cmake.in" "${home}/cmake/GpuStackConfig.cmake" @ONLY)
endmacro()

function(upgrade_the_release)
  file(REMOVE_RECURSE "${PREFIX}")
  file(COPY "${TESTS_BINARY_DIR}/moved install/" DESTINATION "${PREFIX}")
  file(TOUCH "${PREFIX}/share/gpustack/cmake/GpuStackConfig.cmake")
endfunction()

# The stand-ins that the stored project and build tree were made with.
macro(use_released_stand_ins)
  use_toolkit(13.0)
  stand_in_cudnn("${WORK}/cuda" 9.19.0)
  stand_in_nccl("${WORK}/cuda" 2.28.9)
  stand_in_tensorrt("${WORK}/cuda" 10.13.2)
endmacro()

# REPORT has each field, written as toolkit.version.
function(expect_fields)
  foreach(field IN LISTS ARGN)
    string(REPLACE "." ";" keys "${field}")
    string(JSON unused ERROR_VARIABLE absent TYPE "${REPORT}" ${keys})
    if(absent)
      fail("the report has lost ${field}:\n${REPORT}")
    endif()
  endforeach()
endfunction()
