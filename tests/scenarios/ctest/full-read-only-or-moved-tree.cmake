include("${CMAKE_CURRENT_LIST_DIR}/support/gpu_tests.cmake")

test_project(NONE [[
add_test(NAME host COMMAND true)
add_subdirectory(part)
]]
)
file(
  WRITE "${SOURCE}/part/CMakeLists.txt"
  [[
foreach(n RANGE 1 2)
  gpustack_add_test(NAME half${n} COMMAND "${WORK}/record" half${n} 50 0.5 PERCENT 50)
endforeach()
]]
)
configure()
use_driver(580.65.06 13000 GPUS 90)
set(own "${BUILD}/gpustack/tests")

# A limit of no bytes for each file stands for a full disk.
file(WRITE "${WORK}/full-disk" "trap '' XFSZ\nulimit -f 0\nexec \"$@\"\n")
# pip's ctest is a Python script, which would let that signal through again.
load_cache("${BUILD}" READ_WITH_PREFIX real_ CMAKE_CTEST_COMMAND)
run(sh full-disk "${real_CMAKE_CTEST_COMMAND}" --test-dir "${BUILD}" -LE gpu)
expect_outcomes(host=Passed)
file(GLOB left "${own}/*.json*")
expect_equal("${left}" "")

run(chmod a-w "${own}")
file(WRITE "${WORK}/given" "")
run_unprivileged(EXIT 0 "${TEST_CTEST}" --test-dir "${BUILD}" -j 4)
expect_outcomes(host=Passed half1=Passed half2=Passed)
expect_absent("${own}/1-gpus.json")
run(chmod u+w "${own}")

# A damaged file is written again, and the tests share the GPU again.
file(WRITE "${own}/1-gpus.json" "")
ctest(0 -j 4)
expect_fair_shares(100)

file(RENAME "${BUILD}" "${WORK}/moved")
set(BUILD "${WORK}/moved")
ctest(0 -LE gpu)
expect_in("${OUTPUT}" "1/1 Test" "100% tests passed")

file(CHMOD "${BUILD}/gpustack/tests/gpustack-launcher" PERMISSIONS OWNER_READ)
ctest(0 -LE gpu)
expect_in("${OUTPUT}" "1/1 Test" "100% tests passed")
