set(lib "${WORK}/sysroot/usr/lib/aarch64-linux-gnu")
stand_in_cudnn("${WORK}/sysroot/usr" 8.6.0 LIB lib/aarch64-linux-gnu)
stand_in_cudnn("${WORK}/host" 7.6.5)
# Debian's alternatives make an absolute link, which dangles inside a sysroot.
make_link(/etc/alternatives/no-such-libcudnn_so "${lib}/libcudnn.so")
module_project(CUDNN REQUIRED)
configure(
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT=${WORK}/sysroot
  -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=ON -DCMAKE_PREFIX_PATH=${WORK}/host
)
expect_variable(CUDNN_LIBRARY "${lib}/libcudnn.so.8")
