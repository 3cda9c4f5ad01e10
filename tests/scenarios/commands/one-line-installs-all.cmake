include("${CMAKE_CURRENT_LIST_DIR}/support/small_machine.cmake")
small_machine(1000)

run(EXIT 1 /bin/sh -c [[exec "$CI_DIR/demo" </dev/null]])
expect_in("${OUTPUT}" "sudo apt-get install g++ make python3-venv")

# Ninja does for make, and CMake comes from pip.
stand_in_program(bin/ninja true)
stand_in_program(bin/python3 true)
run(EXIT 1 /bin/sh -c [[exec "$CI_DIR/demo" </dev/null]])
string(REGEX MATCH "install [^\n]*" line "${OUTPUT}")
expect_equal("${line}" "install g++")

file(REMOVE "${WORK}/bin/python3")
run(EXIT 1 /bin/sh -c [[exec "$CI_DIR/setup" </dev/null]])
expect_in("${OUTPUT}" "sudo apt-get install g++ make" python3-venv)
expect_absent("${WORK}/calls")
