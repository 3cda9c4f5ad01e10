# Links to two real releases stand for a folder that was copied into carelessly.
need_toolchains(conda-12.9 wheels-13.0)
file(GLOB wheel "${TOOLCHAINS}/wheels-13.0/lib/python*/site-packages/nvidia/cudnn")
file(GLOB names RELATIVE "${wheel}" "${wheel}/lib/*.so.9" "${wheel}/include/*.h")
foreach(name IN LISTS names)
  make_link("${wheel}/${name}" "${WORK}/cudnn/${name}")
endforeach()
set(ENV{CUDAToolkit_ROOT} "${TOOLCHAINS}/wheels-13.0")
package_project(CUDNN)
configure()

set(ENV{LD_LIBRARY_PATH} "${TOOLCHAINS}/conda-12.9/lib")
configure(WARNS)
expect_only(warning library-shadowed "it is 9.10.2, older than 9.19.0")
unset(ENV{LD_LIBRARY_PATH})

make_link("${TOOLCHAINS}/conda-12.9/lib/libcudnn_ops.so.9" "${WORK}/cudnn/lib/libcudnn_ops.so.9")
configure(FAILS -DCUDNN_ROOT=${WORK}/cudnn)
expect_only(error library-parts-mixed "libcudnn_ops.so.9 is 9.10.2")

configure(FAILS -UCUDNN_ROOT -DCUDNN_INCLUDE_DIR=${wheel}/include -DCUDNN_LIBRARY=${TOOLCHAINS}/conda-12.9/lib)
expect_problems("error header-library-mismatch" "error cuda-version-mismatch")
expect_finding(error header-library-mismatch "header is 9.19.0, but the library is 9.10.2")
