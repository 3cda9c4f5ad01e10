set(
  names
  A100
  T4
  V100
  P100
  P40
  P4
  2080ti
  1080
)
set(
  capabilities
  8.0
  7.5
  7.0
  6.0
  6.1
  6.1
  7.5
  6.1
)
set(
  firsts
  11.0
  10.0
  9.0
  8.0
  8.0
  8.0
  10.0
  8.0
)
foreach(name capability first IN ZIP_LISTS names capabilities firsts)
  doctor(0 advise --gpu ${name})
  expect_in("${OUTPUT}" "compute capability ${capability}")
  expect_field("gpus 0 compute_capability" ${capability})
  expect_field("cuda 0" ${first})
  string(JSON cuda GET "${REPORT}" cuda)
  if(capability LESS 7.5)
    expect_in("${OUTPUT}" "CUDA up to 12.9 fits")
  else()
    expect_in("${cuda}" \"13.0\")
    expect_in("${OUTPUT}" "CUDA ${first} and newer fit")
  endif()
endforeach()
