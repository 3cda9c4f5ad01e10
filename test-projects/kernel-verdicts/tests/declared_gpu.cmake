# Needs no GPU: told of one, the doctor says of each program what NVIDIA's manuals say.
cmake_minimum_required(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/compare.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/testing.cmake")

string(REGEX REPLACE "(.)$" ".\\1" gpu ${CAPABILITY})

function(check_kind program code)
  expect_foretold("${program}" "${code}" "${ARGN}" --gpu ${gpu})
endfunction()

include("${KINDS}")
