stand_in_cudnn("${WORK}/a" 7.6.5)
stand_in_cudnn("${WORK}/b" 7.5.0)
module_project(CUDNN REQUIRED)
foreach(
  option
  IN
  ITEMS LIBRARY=${WORK}/a/lib LIBRARY=${WORK}/a/lib/libcudnn.so INCLUDE_DIR=${WORK}/a/include
)
  configure(FRESH -DCMAKE_PREFIX_PATH=${WORK}/b -DCUDNN_${option})
  expect_variable(CUDNN_LIBRARY "${WORK}/a/lib/libcudnn.so")
  expect_variable(CUDNN_INCLUDE_DIR "${WORK}/a/include")
endforeach()
# A root beats a path outside it.
configure(-DCUDNN_ROOT=${WORK}/b)
expect_variable(CUDNN_VERSION 7.5.0)
