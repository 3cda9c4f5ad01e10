run_ldconfig()
stand_in_cudnn("${WORK}/root/usr/local/cuda" 7.6.5 CUDA 10.2 LIB lib64)
stand_in_program(LINK "${WORK}/root/usr/local/cuda/lib64/libcudnn.so.7")
run(EXIT 127 ./app)
file(WRITE "${WORK}/log" "${OUTPUT}")
doctor(1 explain --log log app --gpu T4)
expect_only(error library-not-loadable "cannot open shared object")
expect_field("findings 0 confirmed" ON)
apply_fix()
run(./app)
# The fault is gone, but someone who shows an error is never told that there is no problem.
doctor(1 explain --log log app --gpu T4)
expect_field("findings 0 confirmed" OFF)
run(EXIT 1 sh -c "\"$0\" explain - < log" "${DOCTOR}")
expect_in("${OUTPUT}" "(unconfirmed)" "to tell")

# Of a line, only the message is quoted.
file(
  WRITE "${WORK}/log"
  "TOKEN=hunter2 $ENV{HOME}/libfoo.so: cannot open shared object file\nKeyError: hunter2\n"
)
doctor(1 explain --log log)
expect_in("${REPORT}" "libfoo.so: cannot open shared object file" "another error: KeyError")
expect_not_in("${OUTPUT}${REPORT}" hunter2)
expect_not_in("${REPORT}" "$ENV{HOME}")

# This machine's toolkit proves nothing of a program on a declared driver.
stand_in_toolkit("${WORK}/root/usr/local/cuda-13.0" 13.0)
set(ENV{CUDA_HOME} "${WORK}/root/usr/local/cuda-13.0")
doctor(1 explain "CUDA driver version is insufficient for CUDA runtime version" --driver 470)
expect_field("findings 0 confirmed" OFF)
string(JSON doubted GET "${REPORT}" findings 2)
expect_in("${doubted}" driver-too-old "CUDA 13.0" "this holds if")
expect_field("findings 2 confirmed" OFF)
doctor(1 explain "CUDA error: invalid device function" --gpu "GTX 1080")
expect_field("findings 0 id" gpu-not-covered)
expect_finding(error gpu-unsupported "CUDA 13.0" "this holds if")

file(WRITE "${WORK}/empty" "\n")
foreach(
  row
  IN
  ITEMS
    "--log;empty|no text"
    "--log;absent|cannot read absent"
    "--log;root|cannot read root"
    "log|explain --log log"
)
  string(REGEX MATCH "(.*)\\|(.*)" row "${row}")
  run(EXIT 2 "${DOCTOR}" explain ${CMAKE_MATCH_1})
  string(REGEX REPLACE ".*\\|" "" cause "${row}")
  expect_in("${ERRORS}" "${cause}")
endforeach()
