stand_in_nccl("${WORK}/a" 2.18.1)
stand_in_nccl("${WORK}/b" 2.28.9)
stand_in_nccl("${WORK}/c" 2.20.5)
set(
  requests
  2.18
  2.19
  "2.19...<2.28"
  "2.20.5 EXACT"
  3
)
set(
  results
  2.18.1
  2.28.9
  2.20.5
  2.20.5
  ""
)
foreach(request result IN ZIP_LISTS requests results)
  module_project(NCCL ${request} QUIET)
  configure("-DCMAKE_PREFIX_PATH=${WORK}/a;${WORK}/b;${WORK}/c")
  expect_variable(NCCL_VERSION "${result}")
endforeach()
