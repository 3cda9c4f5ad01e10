# Builds one of test-projects/, or runs one of its tests. WORK's name says which.

string(REGEX MATCH "/project\\.([^./]+)\\.([^./]+)$" unused "${WORK}")
set(project "${CMAKE_MATCH_1}")
set(step "${CMAKE_MATCH_2}")
set(BUILD "${TESTS_BINARY_DIR}/work/project.${project}.build/build")
need_real_stack()

if(step STREQUAL "build")
  run("${TEST_CMAKE}" -S "${SOURCE_DIR}/test-projects/${project}" -B "${BUILD}" "-DCMAKE_PREFIX_PATH=${PREFIX}" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
  build()
  return()
endif()

run("${CMAKE_CTEST_COMMAND}" --test-dir "${BUILD}" --verbose -R "\\.${step}$")
message(STATUS "${OUTPUT}")
if(OUTPUT MATCHES "No tests were found" AND step STREQUAL "mpi-device")
  skip("MPI is not installed")
elseif(OUTPUT MATCHES "skipped: ([^\n]*)")
  skip("${CMAKE_MATCH_1}")
endif()
expect_in("${OUTPUT}" "100% tests passed")
