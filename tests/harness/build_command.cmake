# For the scenarios of `gpustack-doctor build`.

# A stand-in toolkit whose nvcc accepts every file, and writes its arguments to nvcc.arguments.
function(stand_in_compiling_toolkit root)
  stand_in_toolkit("${root}" ${ARGN})
  file(READ "${root}/bin/nvcc" script)
  string(REPLACE "*) exit 1" "*) printf '%s\\n' \"$*\" > \"$0.arguments\"" script "${script}")
  file(WRITE "${root}/bin/nvcc" "${script}")
endfunction()

function(stand_in_script path text)
  file(WRITE "${path}" "#!/bin/sh\n${text}\n")
  file(CHMOD "${path}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

# It prints the variables that bear on a build.
function(stand_in_command path)
  stand_in_script("${path}" "echo STARTED\nenv | grep -E '^(CUDA|CMAKE|GPUSTACK|TORCH|NVCC|LD|LIBRARY_|VIRTUAL_|CXX=|PATH=)'")
endfunction()

# Installs the doctor of doctor() beside an empty toolchain file, and sets BUILDER and TOOLCHAIN.
# Each program that is named becomes a stand_in_command().
macro(use_build_command)
  set(BUILDER "${WORK}/gpu stack/bin/rooted-doctor")
  set(TOOLCHAIN "${WORK}/gpu stack/share/gpustack/toolchain.cmake")
  file(COPY "${TESTS_BINARY_DIR}/rooted-doctor" DESTINATION "${WORK}/gpu stack/bin")
  file(WRITE "${TOOLCHAIN}" "message(STATUS \"read the toolchain file\")\n")
  set(ENV{DOCTOR_TEST_ROOT} "${WORK}/root")
  set(ENV{GPUSTACK_DETECT} OFF)
  set(ENV{PATH} "${WORK}/tools:$ENV{PATH}")
  foreach(program IN ITEMS ${ARGN})
    stand_in_command("${WORK}/${program}")
  endforeach()
endmacro()

# The command starts, with no warning. Sets OUTPUT, and ERRORS to what the doctor said.
macro(expect_build)
  run("${BUILDER}" build ${ARGN})
  expect_in("${OUTPUT}" STARTED)
  expect_not_in("${ERRORS}" "warning[")
endmacro()

# The command does not start, for that one error. Sets FIX.
function(expect_refusal id text)
  run(EXIT 1 "${BUILDER}" build --report report.json ${ARGN})
  expect_not_in("${OUTPUT}" STARTED)
  file(READ "${WORK}/report.json" REPORT)
  expect_only(error ${id} "${text}")
  set(FIX "${FIX}" PARENT_SCOPE)
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
endfunction()

# Sets `out` to the value that the command printed for that variable.
function(exported out name)
  string(REGEX MATCH "\n${name}=([^\n]*)" unused "${OUTPUT}")
  set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

function(expect_exported name expected)
  exported(value ${name})
  expect_equal("${name}=${value}" "${name}=${expected}")
endfunction()
