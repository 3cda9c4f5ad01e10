run_ldconfig()
stand_in_cudnn_wheel(9.1.0 12.4)
stand_in_torch()
foreach(
  name
  IN
  ITEMS a b c d e
)
  stand_in_binary("${SITE}/${name}/_C.so" CODE sm_80)
endforeach()
set(ENV{VIRTUAL_ENV} "${WORK}/venv")
foreach(path IN ITEMS "" venv)
  expect_quiet(${path} --gpu A100 --driver 580)
  string(REGEX MATCHALL "\n" lines "${OUTPUT}")
  list(LENGTH lines count)
  if(count GREATER 12)
    fail("${count} lines:\n${OUTPUT}")
  endif()
  expect_in("${OUTPUT}" "No problem found." "PyTorch 2.6.0" "cuDNN 9.1.0" "b, c, d, e" "A100" "--verbose")
  expect_not_in("${OUTPUT}" "libcudnn_ops")
  expect_quiet(${path} --gpu A100 --driver 580 --verbose)
  expect_in("${OUTPUT}" "libcudnn_ops" "sm_50" "e/_C.so")
endforeach()
