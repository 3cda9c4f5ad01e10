include("${CMAKE_CURRENT_LIST_DIR}/support/gpu_tests.cmake")

run("${TEST_CMAKE}" --help-module GoogleTest)
if(NOT OUTPUT MATCHES TEST_FILTER)
  skip("this CMake has no TEST_FILTER")
endif()
file(
  WRITE "${SOURCE}/cases.cpp"
  [[
#include <gtest/gtest.h>
TEST(Gpu, Has) { EXPECT_STREQ(getenv("CUDA_VISIBLE_DEVICES"), "0"); }
TEST(Host, Lacks) { EXPECT_STREQ(getenv("CUDA_VISIBLE_DEVICES"), nullptr); }
]]
)
test_project(CXX [[
include(GoogleTest)
add_executable(cases cases.cpp)
target_link_libraries(cases PRIVATE gtest gtest_main pthread)
gpustack_test_on_gpus(cases TEST_LIST ${NAMED})
gtest_discover_tests(cases TEST_FILTER ${FILTER} TEST_LIST on_gpu DISCOVERY_MODE ${MODE})
gtest_discover_tests(cases TEST_FILTER Host.* DISCOVERY_MODE ${MODE})
]]
)
foreach(mode IN ITEMS POST_BUILD PRE_TEST)
  configure(-DMODE=${mode} -DNAMED=on_gpu -DFILTER=Gpu.*)
  build()
  use_driver(580.65.06 13000 GPUS 90)
  ctest(0)
  expect_outcomes(Gpu.Has=Passed Host.Lacks=Passed)
  use_driver(580.65.06 13000 INIT 100)
  ctest(0)
  expect_outcomes(Gpu.Has=Skipped Host.Lacks=Passed)
  ctest(0 -LE gpu)
  expect_in("${OUTPUT}" "1/1 Test" "100% tests passed")
endforeach()

# An empty list is no mistake, but a list that nothing sets is.
configure(-DFILTER=Absent.*)
build()
ctest(0)
expect_outcomes(Host.Lacks=Passed)
configure(-DFILTER=Gpu.* -DNAMED=misspelt)
build()
ctest(8)
expect_in("${OUTPUT}" "is in no TEST_LIST")
