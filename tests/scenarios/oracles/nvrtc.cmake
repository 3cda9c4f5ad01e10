need_toolchains(conda-9.2 conda-10.2 conda-11.8 conda-12.0 conda-12.9 wheels-13.0 wheels-newest)
file(
  GLOB builtins
  "${TOOLCHAINS}/conda-[0-9]*/lib/libnvrtc-builtins.so.*"
  "${TOOLCHAINS}/wheels-13.0/lib/*/*/nvidia/cu13/lib/libnvrtc-builtins.so.*"
  "${TOOLCHAINS}/wheels-newest/lib/*/*/nvidia/cu13/lib/libnvrtc-builtins.so.*"
)
list(FILTER builtins INCLUDE REGEX "\\.so\\.[0-9]+\\.[0-9]+$")
list(LENGTH builtins count)
expect_equal(${count} 7)
foreach(path IN LISTS builtins)
  string(REGEX MATCH "^(.*)/[^/]+\\.so\\.(.*)$" unused "${path}")
  set(ENV{LD_LIBRARY_PATH} "${CMAKE_MATCH_1}")
  file(GLOB nvrtc "${CMAKE_MATCH_1}/libnvrtc.so*")
  list(GET nvrtc 0 nvrtc)
  run("${TESTS_BINARY_DIR}/nvrtc-oracle" "${nvrtc}" ${CMAKE_MATCH_2})
endforeach()
