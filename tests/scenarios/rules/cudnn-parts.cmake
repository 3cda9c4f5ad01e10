use_toolkit(13.0)
set(lib "${WORK}/cuda/lib")
stand_in_cudnn("${WORK}/cuda" 9.19.0 WHEEL)
stand_in_cudnn("${WORK}/older" 9.14.0 WHEEL)
stand_in_cudnn("${WORK}/cu12" 9.19.0 WHEEL CUDA 12.9)
package_project(CUDNN)
file(REMOVE "${lib}/libcudnn_adv.so.9")
configure(FAILS)
expect_only(error library-part-missing libcudnn_adv.so.9)
set(sources older cu12)
set(facts "is 9.14.0" "was built for CUDA 12")
foreach(source fact IN ZIP_LISTS sources facts)
  file(RENAME "${WORK}/${source}/lib/libcudnn_adv.so.9" "${lib}/libcudnn_adv.so.9")
  configure(FAILS)
  expect_only(error library-parts-mixed "libcudnn_adv.so.9 ${fact}")
endforeach()
# What is left is NVIDIA's reduced JIT package.
foreach(
  part
  IN
  ITEMS ops cnn adv heuristic engines_precompiled
)
  file(REMOVE "${lib}/libcudnn_${part}.so.9")
endforeach()
configure()
expect_in("${REPORT}" "reduced JIT package")
# The real 9.22 has one part with no version of its own, from a newer toolkit than the rest.
stand_in_cudnn("${WORK}/9.22" 9.22.0 WHEEL)
stand_in_library("${WORK}/9.22/lib" cudnn_engines_tensor_ir 9 WHEEL PTX 9.2 CODE sm_80 compute_80)
configure("-DCUDNN_ROOT=${WORK}/9.22")
expect_problems()
