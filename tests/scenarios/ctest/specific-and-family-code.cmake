include("${CMAKE_CURRENT_LIST_DIR}/support/gpu_tests.cmake")

test_project(NONE [[
foreach(capability IN ITEMS 9.0 9.0a sm_100f 10.0a 12.0f)
  gpustack_add_test(NAME c${capability} COMMAND "${WORK}/record" c${capability} 100 CAPABILITY ${capability})
endforeach()
]]
)
configure()
use_driver(580.65.06 13000 GPUS 120)
ctest(0)
expect_outcomes(c9.0=Passed c9.0a=Skipped csm_100f=Skipped c10.0a=Skipped c12.0f=Passed)
expect_in("${OUTPUT}" "skipped: it needs 1 GPU for code of sm_90a; visible: Stand-in 120")

use_driver(580.65.06 13000 GPUS 121 103 90)
ctest(0 -j 4)
expect_given(c9.0a 2)
expect_given(csm_100f 1)
expect_given(c12.0f 0)
expect_outcomes(c10.0a=Skipped)
