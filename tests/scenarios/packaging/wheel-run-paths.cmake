# gpustack_use_wheels() on stand-ins, in the layouts of CUDA 12's wheels and of CUDA 13's.

# Builds a module for pkg/sub that links `links` and calls cuDNN, and installs it below SITE.
function(install_module links)
  file(
    WRITE "${SOURCE}/module.c"
    "const char* stand_in_cudnn(void);\nint stand_in_use(void) { return !stand_in_cudnn(); }\n"
  )
  write_project(
    C
    "find_package(GpuStack REQUIRED COMPONENTS CUDNN)
    add_library(module MODULE module.c)
    target_link_libraries(module PRIVATE -Wl,--no-as-needed ${links})
    gpustack_use_wheels(module DESTINATION pkg/sub)
    install(TARGETS module DESTINATION pkg/sub)"
  )
  configure(FRESH "-DCUDNN_ROOT=${WORK}/venv")
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
  build()
  run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${SITE}")
endfunction()

# Moved, and with the toolkit gone, the module has only these run paths, and loads by them.
function(expect_run_paths)
  file(REMOVE_RECURSE "${WORK}/moved" "${WORK}/cuda")
  file(RENAME "${SITE}" "${WORK}/moved")
  set(module "${WORK}/moved/pkg/sub/libmodule.so")
  run(readelf --dynamic "${module}")
  string(REGEX MATCH "path: \\[([^]]*)" unused "${OUTPUT}")
  string(REPLACE ":" ";" paths "${CMAKE_MATCH_1}")
  list(SORT paths)
  list(TRANSFORM ARGN REPLACE ".+" "$ORIGIN/../../nvidia/\\0/lib")
  expect_equal("${paths}" "${ARGN}")
  run(ldd "${module}")
  string(REGEX MATCHALL "libcu[^\n]*" loaded "${OUTPUT}")
  expect_in("${loaded}" libcudnn.so.9 libcublas.so libcudart.so)
  list(FILTER loaded EXCLUDE REGEX "/moved/pkg/sub/")
  expect_equal("${loaded}" "")
  real_dlopen(0 "${module}")
endfunction()

# The toolkit that is built with, and the wheels that are there when the module runs.
function(stand_in_stack cuda cublas_folder runtime_folder)
  string(REGEX MATCH "^[0-9]+" major "${cuda}")
  use_toolkit(${cuda})
  stand_in_cudnn_wheel(9.19.0 ${cuda})
  file(REMOVE "${SITE}/nvidia/cudnn/lib/libcublasLt.so.${major}")
  set(lib "${WORK}/cuda/lib64")
  stand_in_library("${lib}" cublasLt ${cuda}.1)
  stand_in_library("${lib}" cublas ${cuda}.1 LINK "${lib}/libcublasLt.so" "-Wl,-rpath,$ORIGIN")
  stand_in_library("${lib}" nvrtc ${cuda}.1)
  foreach(name IN ITEMS cublas cublasLt)
    stand_in_library("${SITE}/nvidia/${cublas_folder}/lib" ${name} ${major} WHEEL)
  endforeach()
  stand_in_library("${SITE}/nvidia/${runtime_folder}/lib" cudart ${major} WHEEL)
endfunction()

set(links "GpuStack::cudnn \"${WORK}/cuda/lib64/libcublas.so\" \"${WORK}/cuda/lib64/libcudart.so\"")
stand_in_stack(12.9 cublas cuda_runtime)
install_module("${links}")
expect_in(
  "${OUTPUT}" [["nvidia-cudnn-cu12>=9.19,<10"]] [["nvidia-cublas-cu12>=12.9,<13"]]
  [["nvidia-cuda-runtime-cu12>=12.9,<13"]] "--exclude libcublasLt.so.12" "--exclude libcuda.so.1"
)
expect_variable(
  GpuStack_WHEEL_REQUIREMENTS
  "nvidia-cuda-runtime-cu12>=12.9,<13;nvidia-cublas-cu12>=12.9,<13;nvidia-cudnn-cu12>=9.19,<10;nvidia-cuda-nvrtc-cu12>=12,<13"
)
expect_run_paths(cublas cuda_nvrtc cuda_runtime cudnn)

stand_in_stack(13.0 cu13 cu13)
install_module("${links}")
expect_in(
  "${OUTPUT}" [["nvidia-cudnn-cu13>=9.19,<10"]] [["nvidia-cublas>=13.0,<14"]]
  [["nvidia-cuda-runtime>=13.0,<14"]]
)
expect_run_paths(cu13 cudnn)

# NVRTC 13.0 has no run path to its builtins, whose name holds the minor release.
stand_in_stack(13.0 cu13 cu13)
foreach(lib IN ITEMS "${WORK}/cuda/lib64" "${SITE}/nvidia/cu13/lib")
  stand_in_library("${lib}" nvrtc 13.0.88)
  stand_in_binary("${lib}/libnvrtc-builtins.so.13.0" SONAME libnvrtc-builtins.so.13.0)
endforeach()
install_module("${links} \"${WORK}/cuda/lib64/libnvrtc.so\"")
expect_in("${OUTPUT}" [["nvidia-cuda-nvrtc==13.0.*"]] "--exclude libnvrtc-builtins.so.13.0")
run(readelf --dynamic "${SITE}/pkg/sub/libmodule.so")
expect_in("${OUTPUT}" "Shared library: [libnvrtc-builtins.so.13.0]")
expect_run_paths(cu13 cudnn)

# A library that is linked keeps its bound, although another one loads it first.
stand_in_stack(12.9 cublas cuda_runtime)
set(lib "${WORK}/cuda/lib64")
stand_in_library("${lib}" cusolver 11.7.5 LINK "${lib}/libcublas.so" "-Wl,-rpath,$ORIGIN")
install_module("${links} \"${lib}/libcusolver.so\"")
expect_in("${OUTPUT}" [["nvidia-cublas-cu12>=12.9,<13"]] [["nvidia-cusolver-cu12>=11.7,<12"]])

write_project(C "find_package(GpuStack REQUIRED)\ngpustack_use_wheels(absent DESTINATION pkg)")
configure(FAILS FRESH)
expect_in("${OUTPUT}" "\"absent\" is not a target that this project builds")
