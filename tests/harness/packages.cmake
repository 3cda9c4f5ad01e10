# For the scenarios in packaging/ and windows/.

# Configures, builds and runs the example on NVIDIA's wheels, with GpuStack found below `folder`.
function(expect_example_runs folder)
  set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/wheels-13.0")
  file(COPY "${SOURCE_DIR}/tests/harness/example/" DESTINATION "${SOURCE}")
  file(REMOVE_RECURSE "${BUILD}")
  run("${TEST_CMAKE}" -S "${SOURCE}" -B "${BUILD}" -DGPUSTACK_ARCHITECTURES=80 ${ARGN})
  expect_not_in("${OUTPUT}" "Compiling GpuStack's probe")
  file(STRINGS "${BUILD}/CMakeCache.txt" found REGEX "^GpuStack_DIR")
  expect_in("${found}" "=${folder}")
  build()
  run("${BUILD}/app")

  file(GLOB_RECURSE files "${folder}/*")
  list(FILTER files INCLUDE REGEX "\\.(so|a|dll|lib)(\\.[0-9.]+)?$|/(cudnn|nccl|cuda)[^/]*\\.h$")
  list(FILTER files EXCLUDE REGEX "/src/model/")
  expect_equal("${files}" "")
endfunction()

# expect_steering(command...) has that CMake command configure a project that does not call GpuStack.
# Its nvcc and its cuDNN are wheels, which plain CMake does not find.
function(expect_steering)
  set(ENV{VIRTUAL_ENV} "${TOOLCHAINS}/wheels-13.0")
  file(
    WRITE "${WORK}/other/kernel.cu"
    "#include <cudnn.h>\nint main() { return cudnnGetVersion() != 91900; }\n"
  )
  file(
    WRITE "${WORK}/other/CMakeLists.txt"
    [[
cmake_minimum_required(VERSION 3.20)
project(other CXX CUDA)
find_package(Beside QUIET)
find_path(CUDNN_INCLUDE_DIR cudnn.h REQUIRED)
find_library(CUDNN_LIBRARY cudnn REQUIRED)
add_executable(app kernel.cu)
target_include_directories(app PRIVATE "${CUDNN_INCLUDE_DIR}")
target_link_libraries(app PRIVATE "${CUDNN_LIBRARY}")
message(STATUS "For ${CMAKE_CUDA_ARCHITECTURES}; beside ${Beside_FOUND}")
]]
  )
  file(REMOVE_RECURSE "${WORK}/other-build")
  run(${ARGN} -S other -B other-build -DGPUSTACK_TARGET_GPUS=A100)
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
  expect_in("${OUTPUT}" "For 80")
  run("${TEST_CMAKE}" --build other-build)
  run(other-build/app)
endfunction()

# Unpacks the Windows ZIP, and sets WINDOWS_PREFIX to it, and WINE_WORK to WORK as Wine sees it.
macro(use_wine)
  need_toolchains(mingw)
  set(ENV{GPUSTACK_PACKAGES} "${TESTS_BINARY_DIR}/packages")
  run("${SOURCE_DIR}/ci/release" windows)
  set(name gpustack-${PACKAGE_VERSION}-windows-amd64)
  file(ARCHIVE_EXTRACT INPUT "${TESTS_BINARY_DIR}/packages/${name}.zip" DESTINATION "${WORK}")
  set(WINDOWS_PREFIX "${WORK}/${name}")
  set(WINE_WORK "Z:${WORK}")
  set(STAND_IN_CC x86_64-w64-mingw32-gcc-posix)
  set(ENV{WINEPREFIX} "${TESTS_BINARY_DIR}/wine")
  set(ENV{WINEDEBUG} -all)
  set(ENV{LC_ALL} C.UTF-8)
  # Wine's own services would hold our pipes open until they time out.
  execute_process(COMMAND wineboot OUTPUT_FILE /dev/null ERROR_FILE /dev/null)
endmacro()

# use_windows_driver(cuda_code option...) puts a stand_in_driver() on PATH.
function(use_windows_driver)
  stand_in_driver("${WORK}/driver/nvcuda.dll" ${ARGN})
  set(ENV{WINEPATH} "${WINE_WORK}/driver")
endfunction()

function(windows_doctor code)
  run(EXIT ${code} wine "${WINDOWS_PREFIX}/bin/gpustack-doctor.exe" --json ${ARGN})
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
  string(REGEX MATCH "{.*}" json "${OUTPUT}")
  set(REPORT "${json}" PARENT_SCOPE)
endfunction()

# conda-forge's CPython as C:/python. Sets DRIVE_C.
macro(use_windows_python)
  need_toolchains(windows-python)
  use_wine()
  run(wine winecfg -v win10)
  set(DRIVE_C "$ENV{WINEPREFIX}/drive_c")
  if(NOT EXISTS "${DRIVE_C}/python/python.exe")
    file(
      COPY "${TOOLCHAINS}/windows-python/"
      DESTINATION "${DRIVE_C}/python"
      REGEX "windows-python/lib$"
      EXCLUDE
    )
    file(COPY "${TOOLCHAINS}/windows-python/lib/" DESTINATION "${DRIVE_C}/python/Lib")
  endif()
endmacro()
