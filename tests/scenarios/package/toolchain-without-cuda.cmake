# A project with no CUDA is left as it is, on a machine with some and on one with none.
file(WRITE "${SOURCE}/main.c" "int main(void) { return 0; }\n")
write_project(C [[
option(WITH_CUDA "" OFF)
if(WITH_CUDA OR LOOKS)
  include(CheckLanguage)
  check_language(CUDA)
endif()
try_compile(has_mark "${CMAKE_BINARY_DIR}/trial" "${CMAKE_SOURCE_DIR}/marked.c")
message(STATUS "mark ${has_mark} in $ENV{PATH};${CMAKE_PREFIX_PATH}")
add_executable(app main.c)
]]
)
file(WRITE "${SOURCE}/marked.c" "int main(void) { return MARK; }\n")
configure()
file(READ "${BUILD}/CMakeFiles/app.dir/link.txt" plain)
use_toolchain_file()
foreach(machine IN ITEMS without with)
  configure(FRESH)
  expect_not_in("${OUTPUT}" GpuStack)
  expect_in("${OUTPUT}" "mark FALSE in /usr/bin:/bin;\n")
  expect_absent("${BUILD}/gpustack" "$ENV{HOME}/.cache")
  file(READ "${BUILD}/CMakeFiles/app.dir/link.txt" ours)
  expect_equal("${ours}" "${plain}")
  use_toolkit(13.0)
endforeach()

# One that looks for it is told why it builds without, unless that is what the user asked for.
configure(WARNS -DLOOKS=ON)
expect_only(warning built-without "looked for CUDA" -DWITH_CUDA=ON)
configure(-DWITH_CUDA=OFF)
unset(ENV{CUDAToolkit_ROOT})
configure(FRESH WARNS -DWITH_CUDA=ON)
expect_only(warning built-without "no CUDA toolkit was found" "install the CUDA toolkit")
configure(FAILS -DGPUSTACK_STRICT=ON)
configure(FRESH FAILS -DWITH_CUDA=ON -DGPUSTACK_TARGET_GPUS=A1000000)
expect_finding(error architecture-invalid A1000000)

# Another toolchain file is read too, also in a trial, in a later shell, and if it includes ours.
file(WRITE "${SOURCE}/mine.cmake" "set(CMAKE_C_FLAGS -DMARK=0)\ninclude(\"${TOOLCHAIN_FILE}\")\n")
set(ENV{GPUSTACK_CHAINLOAD_TOOLCHAIN_FILE} mine.cmake)
configure(FRESH)
unset(ENV{GPUSTACK_CHAINLOAD_TOOLCHAIN_FILE})
configure()
expect_in("${OUTPUT}" "mark TRUE")
file(READ "${BUILD}/CMakeFiles/app.dir/flags.make" flags)
expect_in("${flags}" -DMARK=0)
run(
  EXIT 1 "${TEST_CMAKE}" -S "${SOURCE}" -B other ${COMMON_OPTIONS}
  -DGPUSTACK_CHAINLOAD_TOOLCHAIN_FILE=absent.cmake
)
expect_in("${OUTPUT}" "names no file: absent.cmake")
