include("${CMAKE_CURRENT_LIST_DIR}/support/gpu_tests.cmake")

set(
  gpu_tests
  [[
foreach(n RANGE 1 3)
  gpustack_add_test(NAME whole${n} COMMAND "${WORK}/record" whole${n} 100 0.1 CAPABILITY 8.0)
endforeach()
gpustack_add_test(NAME three COMMAND false GPUS 3)
add_subdirectory(own)
]]
)
test_project(NONE "${gpu_tests}")
use_driver(580.65.06 13000 GPUS 75 90)
macro(expect_all_to_run)
  ctest(0 -j 8)
  expect_outcomes(whole1=Passed whole2=Passed whole3=Passed three=Skipped ${ARGN})
  expect_given(whole2 1)
  expect_fair_shares(100)
endmacro()

# With no resource file, CTest ignores a test's groups.
set(licensed "add_test(NAME licensed COMMAND true)\n")
string(APPEND licensed "set_tests_properties(licensed PROPERTIES RESOURCE_GROUPS keys:1)\n")
file(WRITE "${SOURCE}/own/CMakeLists.txt" "${licensed}")
configure()
expect_all_to_run(licensed=Passed)

# A CTest before 3.28 ignores the generated file.
file(
  WRITE "${SOURCE}/own/resources.json"
  [[{"version": {"major": 1, "minor": 0}, "local": [{"gpus": [{"id": "0"}]}]}]]
)
file(
  WRITE "${SOURCE}/own/CMakeLists.txt"
  [[
set(file "${CMAKE_CURRENT_BINARY_DIR}/generated.json")
add_test(NAME generate COMMAND cp "${CMAKE_CURRENT_SOURCE_DIR}/resources.json" "${file}")
set_tests_properties(generate PROPERTIES GENERATED_RESOURCE_SPEC_FILE "${file}" FIXTURES_SETUP resources)
add_test(NAME own COMMAND true)
set_tests_properties(own PROPERTIES RESOURCE_GROUPS gpus:1 FIXTURES_REQUIRED resources)
]]
)
configure()
expect_all_to_run(generate=Passed own=Passed)
expect_absent("${BUILD}/gpustack/tests/2-gpus.json")

# Groups of GPUs alone fit GpuStack's own file.
string(REPLACE keys gpus licensed "${licensed}")
file(WRITE "${SOURCE}/own/CMakeLists.txt" "${licensed}")
configure()
expect_all_to_run(licensed=Passed)
expect_exists("${BUILD}/gpustack/tests/2-gpus.json")
