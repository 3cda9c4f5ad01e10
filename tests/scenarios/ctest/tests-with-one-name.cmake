include("${CMAKE_CURRENT_LIST_DIR}/support/gpu_tests.cmake")

# CTest gives a property to every test of one name. Each test must still have its own outcome.
function(two_directories first second)
  test_project(NONE "add_subdirectory(a)\nadd_subdirectory(b)")
  file(WRITE "${SOURCE}/a/CMakeLists.txt" "${first}")
  file(WRITE "${SOURCE}/b/CMakeLists.txt" "${second}")
  configure()
endfunction()

function(expect_smoke first second)
  if(
    NOT OUTPUT MATCHES "#1: smoke \\.+[ *]+${first}"
    OR NOT OUTPUT MATCHES "#2: smoke \\.+[ *]+${second}"
  )
    fail("expected ${first} and ${second}")
  endif()
endfunction()

use_driver(580.65.06 13000 GPUS 90)
set(needs_two "gpustack_add_test(NAME smoke COMMAND true GPUS 2)")
foreach(add IN ITEMS gpustack_add_test add_test)
  two_directories("${add}(NAME smoke COMMAND false)" "${needs_two}")
  ctest(8)
  expect_smoke(Failed Skipped)
  two_directories("${needs_two}" "${add}(NAME smoke COMMAND false)")
  ctest(8)
  expect_smoke(Skipped Failed)
  two_directories("${add}(NAME smoke COMMAND sh -c \"exit 77\")" "${needs_two}")
  ctest(8)
  expect_smoke(Failed Skipped)
  two_directories(
    "${add}(NAME smoke COMMAND sh -c \"echo FAILED && false\")
     set_tests_properties(smoke PROPERTIES WILL_FAIL TRUE)"
    "${needs_two}"
  )
  ctest(0)
  expect_smoke(Passed Skipped)
endforeach()
set(ENV{GPUSTACK_REQUIRE_GPU} 1)
ctest(8)
expect_in("${OUTPUT}" "1 tests failed out of 2" "FAILED, since GPUSTACK_REQUIRE_GPU=1: it needs 2 GPUs")

# Two whole GPUs are not asked for one test, and neither test gets the other's GPU.
two_directories(
  [[gpustack_add_test(NAME smoke COMMAND "${WORK}/record" a 100 0.2)]]
  [[gpustack_add_test(NAME smoke COMMAND "${WORK}/record" b 100 0.2 CAPABILITY 9.0)]]
)
ctest(0 -j 4)
expect_smoke(Passed Passed)
expect_fair_shares(100)
use_driver(580.65.06 13000 GPUS 75 90)
ctest(0 -j 4)
expect_given(b 1)
expect_fair_shares(100)
