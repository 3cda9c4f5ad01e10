# Checks against NVIDIA's own tools, for the scenarios in oracles/.

# Sets `out` to the numbers that GpuStack's tables give for a CUDA release with no nvcc to ask.
function(targets_in_the_tables out cuda list)
  stand_in_toolkit("${WORK}/cuda-${cuda}" ${cuda} NO_NVCC)
  package_project()
  configure(FRESH "-DCUDAToolkit_ROOT=${WORK}/cuda-${cuda}" -DGPUSTACK_ARCHITECTURES=${list})
  string(JSON numbers GET "${REPORT}" architectures list)
  string(REGEX MATCHALL "[0-9]+" numbers "${numbers}")
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

# The tables' row for this nvcc is what it says itself, and it compiles each list that is chosen.
function(expect_agreement_with_nvcc root)
  write_project(CXX [[
find_package(GpuStack REQUIRED)
gpustack_enable_cuda()
add_library(kernel SHARED kernel.cu)
]]
  )
  file(WRITE "${SOURCE}/kernel.cu" "__global__ void kernel(int* out) { *out = 1; }\n")
  configure("-DCUDAToolkit_ROOT=${root}" -DGPUSTACK_ARCHITECTURES=all)
  string(JSON nvcc GET "${REPORT}" toolkit compiler)
  string(JSON cuda GET "${REPORT}" toolkit version)
  string(REGEX MATCH "^[0-9]+\\.[0-9]+" cuda "${cuda}")
  set(lists all portable)
  if(cuda VERSION_GREATER_EQUAL 12.9)
    list(APPEND lists "9.0a,100f,compute_100,12.0a+PTX")
  endif()
  foreach(list IN LISTS lists)
    configure("-DGPUSTACK_ARCHITECTURES=${list}")
    string(JSON chosen GET "${REPORT}" architectures list)
    string(REGEX MATCHALL "[0-9][^\"]*" chosen "${chosen}")
    set(ptx "${chosen}")
    list(FILTER chosen EXCLUDE REGEX "-virtual")
    list(FILTER ptx EXCLUDE REGEX "-real")
    list(TRANSFORM chosen REPLACE "^([0-9af]+).*" "sm_\\1")
    list(TRANSFORM ptx REPLACE "^([0-9af]+).*" "compute_\\1")
    build()
    run("${DOCTOR}" "${BUILD}/libkernel.so" --driver 9999 --json)
    set(REPORT "${OUTPUT}")
    expect_field("examined 0 gpu_code" "${chosen};${ptx}")
    string(REGEX MATCH "^[0-9]+" major "${cuda}")
    expect_field("examined 0 built_for_cuda" ${major})
  endforeach()

  file(
    GLOB headers
    "${root}/include/crt/host_config.h"
    "${root}/targets/*/include/crt/host_config.h"
    "${root}/lib/*/*/nvidia/*/include/crt/host_config.h"
  )
  list(GET headers 0 header)
  file(READ "${header}" header)
  run("${DOCTOR}" advise --cuda ${cuda} --json)
  string(JSON gcc GET "${OUTPUT}" host_compilers 0 gcc)
  string(JSON clang GET "${OUTPUT}" host_compilers 0 clang)
  math(EXPR clang "${clang} + 1")
  expect_in("${header}" "__GNUC__ > ${gcc}" "__clang_major__ >= ${clang}")

  run("${nvcc}" --list-gpu-code)
  string(REGEX MATCHALL "[0-9]+" listed "${OUTPUT}")
  list(SORT listed COMPARE NATURAL)
  targets_in_the_tables(tabled ${cuda} all)
  expect_equal("${tabled}" "${listed}")
endfunction()

# By cuobjdump, the file has machine code for just these, such as sm_80.
function(expect_machine_code file)
  file(GLOB cuobjdump "${TOOLCHAINS}/cuobjdump/lib/*/*/nvidia/*/bin/cuobjdump")
  run("${cuobjdump}" --list-elf "${file}")
  string(REGEX MATCHALL "sm_[0-9]+a?" listed "${OUTPUT}")
  list(REMOVE_DUPLICATES listed)
  list(SORT listed COMPARE NATURAL)
  expect_equal("${listed}" "${ARGN}")
endfunction()
