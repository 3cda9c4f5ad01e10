need_program(PYTHON python3)
execute_process(
  COMMAND "${PYTHON}" -m pip --version
  RESULT_VARIABLE lacks_pip
  OUTPUT_QUIET
  ERROR_QUIET
)
if(lacks_pip)
  skip("python3 has no pip")
endif()
run("${PYTHON}" "${CMAKE_CURRENT_LIST_DIR}/../../../ci/tooling/refresh_test.py" Names)
expect_in("${OUTPUT}" "Ran 2 tests" OK)
