include("${CMAKE_CURRENT_LIST_DIR}/support/gpu_tests.cmake")

test_project(NONE "gpustack_add_test(NAME one COMMAND true)")
configure()
macro(ctest_with value code outcome)
  run(EXIT ${code} env "CUDA_VISIBLE_DEVICES=${value}" "${TEST_CTEST}" --test-dir "${BUILD}" --verbose)
  expect_outcomes(one=${outcome})
endmacro()

use_driver(580.65.06 13000 GPUS 90)
foreach(
  value
  IN
  ITEMS 9 1 9,0 GPU-07 MIG-3 all
)
  ctest_with(${value} 8 Failed)
  expect_in("${OUTPUT}" "this machine has a GPU, but CUDA_VISIBLE_DEVICES" "set it to -1")
endforeach()
foreach(value IN ITEMS "" -1 NoDevFiles)
  ctest_with("${value}" 0 Skipped)
endforeach()
ctest_with(0 0 Passed)
ctest_with(0,9 0 Passed)

# With no GPU, the value changes nothing.
use_driver(580.65.06 13000 INIT 100)
ctest_with(9 0 Skipped)
