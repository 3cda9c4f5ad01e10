set(triplet lib/x86_64-linux-gnu)
list(APPEND COMMON_OPTIONS -DCMAKE_LIBRARY_ARCHITECTURE=x86_64-linux-gnu -DCUDAToolkit_VERSION=13.0)
stand_in_nccl_header("${WORK}/usr/include" 2.28.9)
stand_in_library("${WORK}/usr/${triplet}" nccl 2.28.9)
module_project(NCCL REQUIRED)
configure(-DNCCL_ROOT=${WORK}/usr/${triplet}/)
expect_variable(NCCL_VERSION 2.28.9)

# As ldconfig prints it.
make_link(usr/lib "${WORK}/lib")
configure(-DNCCL_ROOT=${WORK}/${triplet})
expect_variable(NCCL_VERSION 2.28.9)

# As PyTorch's instructions have it.
set(ENV{NCCL_LIB_DIR} "${WORK}/usr/${triplet}")
configure(FRESH)
expect_variable(NCCL_VERSION 2.28.9)

stand_in_plain(CUTENSOR "${WORK}/plain" 2.3.1)
file(COPY "${WORK}/plain/include/" DESTINATION "${WORK}/usr/include/libcutensor/13")
file(COPY "${WORK}/plain/lib/" DESTINATION "${WORK}/usr/${triplet}/libcutensor/13")
module_project(CUTENSOR REQUIRED)
foreach(root IN ITEMS libcutensor libcutensor/13)
  configure(FRESH -DCUTENSOR_ROOT=${WORK}/usr/${triplet}/${root})
  expect_variable(CUTENSOR_VERSION 2.3.1)
endforeach()

use_toolkit(13.0)
unset(ENV{NCCL_LIB_DIR})
set(ENV{NCCL_ROOT} "${WORK}/${triplet}")
set(ENV{CUTENSOR_ROOT} "${WORK}/usr/${triplet}/libcutensor/13")
doctor(0 --gpu A100 --driver 580)
expect_problems()
