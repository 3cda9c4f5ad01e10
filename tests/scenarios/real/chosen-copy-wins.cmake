# The toolkit and the other library's prefix each hold other copies.
need_real_stack()
stand_in_cudnn("${WORK}/a" 9.14.0 CUDA ${REAL_CUDA_MAJOR}.0)
stand_in_nccl("${WORK}/a" 2.21.5 CUDA ${REAL_CUDA_MAJOR}.0)
stand_in_cudnn("${WORK}/b" 9.12.0 CUDA ${REAL_CUDA_MAJOR}.0)
stand_in_nccl("${WORK}/b" 2.20.0 CUDA ${REAL_CUDA_MAJOR}.0)
write_project(CXX [[
find_package(GpuStack REQUIRED COMPONENTS CUDNN NCCL)
gpustack_enable_cuda()
add_executable(app main.cu other.cpp)
target_link_libraries(app PRIVATE GpuStack::cudnn GpuStack::nccl)
]]
)
set(
  headers
  "#include <cudnn.h>\n#include <nccl.h>\nstatic_assert(CUDNN_MINOR == 14 && NCCL_MINOR == 20, \"\");\n"
)
file(WRITE "${SOURCE}/other.cpp" "${headers}")
file(
  WRITE "${SOURCE}/main.cu"
  "${headers}#include <cstdio>\nint main() { std::printf(\"%s %s\", stand_in_cudnn(), stand_in_nccl()); }\n"
)
configure(-DCUDNN_ROOT=${WORK}/a -DNCCL_ROOT=${WORK}/b -DGPUSTACK_ARCHITECTURES=80)
build()
run("${BUILD}/app")
expect_equal("${OUTPUT}" "9.14.0 2.20.0")
