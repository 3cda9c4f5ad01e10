# Wheels have no libcudart.so, and nvcc 13.0 looks for its libraries in a lib64 that they lack.
# The including scenario sets `wheels` to a toolchain.
set(BUILD "${WORK}/build tree")
write_project(CXX [[
find_package(GpuStack REQUIRED)
gpustack_enable_cuda()
set(SEEN_FLAGS "$ENV{NVCC_APPEND_FLAGS}")
foreach(kind IN ITEMS Static Shared)
  add_executable(${kind} main.cu)
  target_link_libraries(${kind} PRIVATE GpuStack::cuda)
  target_link_options(${kind} PRIVATE $<HOST_LINK:LINKER:--trace>)
  set_target_properties(${kind} PROPERTIES CUDA_RUNTIME_LIBRARY ${kind} CUDA_SEPARABLE_COMPILATION ON)
endforeach()
find_package(CUDAToolkit REQUIRED)
add_executable(blas blas.cpp)
target_link_libraries(blas PRIVATE CUDA::cublas)
]]
)
file(
  WRITE "${SOURCE}/main.cu"
  "__global__ void kernel() {}\nint main() { return *cudaGetErrorName(cudaSuccess) != 'c'; }\n"
)
file(
  WRITE "${SOURCE}/blas.cpp"
  "#include <cublas_v2.h>\nint main() { int major; return cublasGetProperty(MAJOR_VERSION, &major); }\n"
)
set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/${wheels}")
set(ENV{NVCC_APPEND_FLAGS} -DMINE)
configure(-DGPUSTACK_ARCHITECTURES=80 -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=ON)
expect_variable(SEEN_FLAGS -DMINE)
build()
# The machine's own toolkit would quietly fill any gap, so see what was really taken.
string(REGEX MATCHALL "/[^\n]*libcuda[a-z_]*\\.(a|so)" taken "${OUTPUT}")
expect_in("${taken}" libcudadevrt.a libcudart_static.a libcudart.so)
foreach(program IN ITEMS Static Shared blas)
  run("${BUILD}/${program}")
  run(ldd "${BUILD}/${program}")
  string(REGEX MATCHALL "/[^\n]*libcu[A-Za-z]*\\.so\\.13" loaded "${OUTPUT}")
  list(APPEND taken ${loaded})
endforeach()
foreach(file IN LISTS taken)
  file(REAL_PATH "${file}" file)
  expect_in("${file}" "/${wheels}/")
endforeach()

# C++ links a target with both languages, and no finder leads it to the toolkit here.
set(BUILD "${WORK}/mixed")
write_project(CXX [[
find_package(GpuStack REQUIRED)
gpustack_enable_cuda()
add_executable(mixed main.cu host.cpp)
target_link_options(mixed PRIVATE LINKER:--trace)
]]
)
file(WRITE "${SOURCE}/host.cpp" "int host() { return 0; }\n")
configure(-DGPUSTACK_ARCHITECTURES=80)
build()
string(REGEX MATCH "/[^\n]*libcudart_static\\.a" taken "${OUTPUT}")
file(REAL_PATH "${taken}" taken)
expect_in("${taken}" "/${wheels}/")
run("${BUILD}/mixed")
