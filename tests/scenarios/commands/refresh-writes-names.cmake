include("${CMAKE_CURRENT_LIST_DIR}/support/need_pip.cmake")
need_pip()
run("${PYTHON}" "${CMAKE_CURRENT_LIST_DIR}/../../../ci/tooling/refresh_test.py" Names)
expect_in("${OUTPUT}" "Ran 2 tests" OK)
