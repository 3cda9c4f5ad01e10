use_toolkit(13.0)
stand_in_cudnn("${WORK}/cuda" 9.14.0)
stand_in_cudnn("${WORK}/older" 9.12.0)
stand_in_cudnn("${WORK}/newer" 9.19.0)
stand_in_cudnn("${WORK}/other-major" 8.9.7)
package_project(CUDNN)
set(ENV{LD_LIBRARY_PATH} "${WORK}/secret:${WORK}/older/lib")
configure(WARNS)
expect_only(warning library-shadowed "${WORK}/cuda/lib/libcudnn.so" "${WORK}/older/lib/libcudnn.so.9" "entry ${WORK}/older/lib")
expect_not_in("${REPORT}" secret)
apply_fix()
expect_equal("$ENV{LD_LIBRARY_PATH}" "${WORK}/secret")
foreach(
  path
  IN
  ITEMS "${WORK}/newer/lib" "${WORK}/other-major/lib" "${WORK}/cuda/lib:${WORK}/older/lib"
)
  set(ENV{LD_LIBRARY_PATH} "${path}")
  configure()
endforeach()
