use_toolkit(13.0)
stand_in_cudnn("${WORK}/cu12" 9.19.0 CUDA 12.9)
stand_in_cudnn("${WORK}/cu13" 9.14.0)
stand_in_cudnn("${WORK}/last" 9.12.0)
set(ENV{CMAKE_PREFIX_PATH} "${WORK}/cu12:${WORK}/cu13:${WORK}/last")
package_project(NCCL)
configure(FAILS)
expect_only(error library-not-found "${WORK}/cu13, ${WORK}/last (CMAKE_PREFIX_PATH)" "${WORK}/cuda (the toolkit)")
module_project(NCCL)
configure()
expect_in("${OUTPUT}" "tried: ${WORK}/cu12, ")

foreach(flag IN ITEMS --debug-find -DCMAKE_FIND_DEBUG_MODE=ON)
  package_project(CUDNN)
  configure(FRESH WARNS ${flag})
  expect_in(
    "${OUTPUT}" "taken: ${WORK}/cuda" "rejected: ${WORK}/cu12/lib/libcudnn.so (from CMAKE_PREFIX_PATH); cuDNN 9.19.0 was built for CUDA 12"
    "taken: ${WORK}/cu13/lib/libcudnn.so" "comes later: ${WORK}/last/lib/libcudnn.so"
  )
  module_project(CUDNN 9.14...<9.15)
  configure(FRESH WARNS ${flag})
  expect_in("${OUTPUT}" "rejected: ${WORK}/cu12/lib/libcudnn.so is version 9.19.0" "taken: ${WORK}/cu13/include")
endforeach()
