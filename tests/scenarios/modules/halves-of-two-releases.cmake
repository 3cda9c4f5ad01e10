stand_in_cudnn_header("${WORK}/headers" 9.19.0)
stand_in_cudnn("${WORK}/named" 9.1.0 INCLUDE NONE)
stand_in_cudnn("${WORK}/nameless" 9.1.0 INCLUDE NONE WHEEL)
stand_in_cudnn("${WORK}/whole" 9.1.0 WHEEL)
stand_in_cudnn("${SITE}/nvidia/cudnn" 9.1.0 INCLUDE NONE WHEEL)
stand_in_pip_record(nvidia-cudnn-cu13 9.1.0.70)
list(APPEND COMMON_OPTIONS -DCUDNN_INCLUDE_DIR=${WORK}/headers)
module_project(CUDNN 9.19)
foreach(
  option
  IN
  ITEMS
    CMAKE_PREFIX_PATH=${WORK}/named
    CMAKE_PREFIX_PATH=${WORK}/venv
    CUDNN_LIBRARY=${WORK}/named/lib
    CUDNN_LIBRARY=${WORK}/whole/lib
)
  configure(FRESH -D${option})
  expect_variable(CUDNN_FOUND FALSE)
  expect_in("${OUTPUT}" "is version 9.19.0, but" "is 9.1.0")
endforeach()

# A library that does not show its release vouches only for its major, and the user is told.
configure(FRESH -DCMAKE_PREFIX_PATH=${WORK}/nameless)
expect_variable(CUDNN_FOUND FALSE)
expect_in("${OUTPUT}" "may be older than its 9.19.0")
module_project(CUDNN 9 REQUIRED)
configure()
expect_in("${OUTPUT}" "does not show its own release")

stand_in_cudnn("${WORK}/same" 9.19.0 INCLUDE NONE)
module_project(CUDNN 9.19 REQUIRED)
configure(FRESH -DCMAKE_PREFIX_PATH=${WORK}/same)
expect_not_in("${OUTPUT}" "own release")
