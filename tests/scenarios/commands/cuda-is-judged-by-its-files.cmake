include("${CMAKE_CURRENT_LIST_DIR}/support/small_machine.cmake")
small_machine(1000)

function(expect_missing expected)
  run("${SOURCE_DIR}/ci/missing-cuda" "${WORK}/root")
  string(STRIP "${OUTPUT}" missing)
  expect_equal("${missing}" "${expected}")
endfunction()

expect_missing("nvcc, cuDNN, NCCL")
stand_in_program(root/usr/local/cuda/bin/nvcc false)
expect_missing("cuDNN, NCCL")
file(WRITE "${WORK}/root/usr/include/x86_64-linux-gnu/cudnn.h" "")
expect_missing(NCCL)

# Wheels count only while their environment is active, or has the first Python on PATH.
file(WRITE "${WORK}/venv/lib/python3.12/site-packages/nvidia/nccl/include/nccl.h" "")
stand_in_program(venv/bin/python3 false)
expect_missing(NCCL)
set(ENV{VIRTUAL_ENV} "${WORK}/venv")
expect_missing("")
unset(ENV{VIRTUAL_ENV})
set(ENV{PATH} "${WORK}/venv/bin:$ENV{PATH}")
expect_missing("")
