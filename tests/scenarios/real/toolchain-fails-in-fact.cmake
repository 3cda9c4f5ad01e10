need_real_stack()
write_project(CXX "find_package(GpuStack REQUIRED)\ngpustack_enable_cuda()")

# A stand-in for the math.h of a glibc that declares a function otherwise than CUDA does.
file(WRITE "${WORK}/glibc/math.h" "#include_next <math.h>\n#include <bits/stand-in-mathcalls.h>\n")
file(
  WRITE "${WORK}/glibc/bits/stand-in-mathcalls.h"
  "#ifdef __CUDACC__\nextern \"C\" int rsqrt(double);\n#endif\n"
)
file(WRITE "${WORK}/g++" "#!/bin/sh\nexec /usr/bin/g++ -isystem '${WORK}/glibc' \"$@\"\n")
file(CHMOD "${WORK}/g++" PERMISSIONS OWNER_READ OWNER_EXECUTE)
configure(FAILS "-DCMAKE_CUDA_HOST_COMPILER=${WORK}/g++")
expect_only(error host-compiler-unsupported glibc "use CUDA" error)
expect_not_in("${FIX}" g++)
expect_not_in("${OUTPUT}" "Compiler:")

configure(FAILS -UCMAKE_CUDA_HOST_COMPILER -DCMAKE_CUDA_FLAGS=--no-such-flag)
expect_only(error option-invalid no-such-flag CMAKE_CUDA_FLAGS)
expect_not_in("${OUTPUT}" "is not able to compile")
configure(-DCMAKE_CUDA_FLAGS=)
expect_problems()
