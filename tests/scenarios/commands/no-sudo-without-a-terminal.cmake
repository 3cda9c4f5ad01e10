include("${CMAKE_CURRENT_LIST_DIR}/support/small_machine.cmake")
small_machine(1000)

# A yes that comes down a pipe is not the user's.
run(EXIT 1 /bin/sh -c [[echo y | "$CI_DIR/system-packages" git make g++]])
expect_in("${OUTPUT}" "sudo apt-get update && sudo apt-get install make g++")
run("${SOURCE_DIR}/ci/system-packages" git)
expect_equal("${OUTPUT}" "")

file(REMOVE "${WORK}/bin/sudo")
run(EXIT 1 "${SOURCE_DIR}/ci/system-packages" make)
expect_in("${OUTPUT}" "as root" "apt-get update && apt-get install make")
expect_absent("${WORK}/calls")
