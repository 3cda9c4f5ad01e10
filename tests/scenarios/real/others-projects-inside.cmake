# Real projects in a tree that calls GpuStack. The machine's own cuDNN and NCCL are older than the
# chosen ones, and are what their finders would take.
need_real_stack()
need_toolchains(wheels-all cmake-3.31 cuobjdump projects-needs dlib-20 llama-cpp gloo xgboost)
set(TEST_CMAKE "${TOOLCHAINS}/cmake-3.31/bin/cmake")
set(ENV{PATH} "${REAL_CUDA}/bin:$ENV{PATH}")
file(GLOB wheels "${TOOLCHAINS}/wheels-all/lib/*/site-packages/nvidia")
list(APPEND COMMON_OPTIONS -GNinja -Wno-dev -Wno-deprecated -DGPUSTACK_TARGET_GPUS=A100)
set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/wheels-all")
set(MODULES "") # The projects keep their own find modules.

# Builds the first object that fits the pattern. It must be for the A100, and any header of the
# library that it read must be the chosen one.
function(expect_object pattern library)
  run(ninja -C "${BUILD}" -t targets all)
  if(NOT OUTPUT MATCHES "(^|\n)([^/\n][^\n]*${pattern}\\.o):")
    fail("expected an object ${pattern}")
  endif()
  set(object "${CMAKE_MATCH_2}")
  run(ninja -C "${BUILD}" "${object}")
  if(pattern MATCHES "cu$")
    expect_machine_code("${BUILD}/${object}" sm_80)
  endif()
  if(library)
    run(ninja -C "${BUILD}" -t deps "${object}")
    string(REGEX MATCHALL "[^ ]*/${library}\\.h" headers "${OUTPUT}")
    list(POP_BACK headers header)
    get_filename_component(header "${header}" REALPATH BASE_DIR "${BUILD}")
    expect_equal("${header}" "${wheels}/${library}/include/${library}.h")
  endif()
endfunction()

# Unmodified, with add_subdirectory(). The first enables CUDA itself, and the second uses FindCUDA.
write_project("C CXX" [[
find_package(GpuStack REQUIRED CUDNN NCCL)
gpustack_share_choices()
add_subdirectory("${DEPENDENCY}" dependency)
]]
)
configure(WARNS FRESH "-DDEPENDENCY=${TOOLCHAINS}/dlib-20/source/dlib")
expect_problems()
expect_object(cusolver_dlibapi.cu "")
expect_object(cudnn_dlibapi.cpp cudnn)
configure(FRESH "-DDEPENDENCY=${TOOLCHAINS}/gloo/source" -DUSE_CUDA=ON -DUSE_NCCL=ON)
expect_problems()
expect_object(cuda_private.cu "")
expect_object(cuda_allreduce_local.cc nccl)

# With GpuStack in place of their own finders.
function(swap file from to)
  file(READ "${file}" text)
  expect_in("${text}" "${from}")
  string(REPLACE "${from}" "${to}" text "${text}")
  file(WRITE "${file}" "${text}")
endfunction()

set(SOURCE "${WORK}/llama.cpp")
file(COPY "${TOOLCHAINS}/llama-cpp/source/vendor/llama.cpp" DESTINATION "${WORK}")
set(file "${SOURCE}/ggml/src/ggml-cuda/CMakeLists.txt")
swap("${file}" "find_package(CUDAToolkit)" "find_package(GpuStack REQUIRED NCCL)\ngpustack_enable_cuda()\nfind_package(CUDAToolkit)")
swap("${file}" "find_package(NCCL)" "set(NCCL_FOUND TRUE)")
swap("${file}" "NCCL::NCCL" "GpuStack::nccl")
configure(WARNS FRESH -DGGML_CUDA=ON -DLLAMA_BUILD_COMMON=OFF -DLLAMA_BUILD_APP=OFF -DLLAMA_BUILD_NUMBER=1)
expect_problems()
expect_object(arange.cu nccl)

set(SOURCE "${WORK}/cpp_src")
file(COPY "${TOOLCHAINS}/xgboost/source/cpp_src" DESTINATION "${WORK}")
swap("${SOURCE}/CMakeLists.txt" "enable_language(CUDA)" "find_package(GpuStack REQUIRED NCCL)\ngpustack_enable_cuda()")
swap("${SOURCE}/CMakeLists.txt" "find_package(Nccl REQUIRED)" "set(NCCL_LIBRARY GpuStack::nccl)\nlink_libraries(GpuStack::nccl_headers)")
# It goes on to set a list of architectures of its own, until that is taken out too.
configure(WARNS FRESH -DUSE_CUDA=ON -DUSE_NCCL=ON)
expect_problems("warning architecture-overridden")
swap("${SOURCE}/CMakeLists.txt" "if(DEFINED GPU_COMPUTE_VER)" "if(FALSE)")
configure(FRESH -DUSE_CUDA=ON -DUSE_NCCL=ON)
expect_problems()
expect_object(nccl_stub.cc nccl)
