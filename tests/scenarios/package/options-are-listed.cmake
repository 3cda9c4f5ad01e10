use_toolkit(13.0)
write_project(NONE [[
if(NOT DEFINED GPUSTACK_DEFAULT_ARCHITECTURES)
  set(GPUSTACK_DEFAULT_ARCHITECTURES 80)
endif()
option(GPUSTACK_STRICT "The project's own words" ON)
find_package(GpuStack REQUIRED)
]]
)
foreach(again RANGE 1)
  configure(-LH)
  expect_variable(GpuStack_CUDA_ARCHITECTURES 80)
  expect_in("${OUTPUT}" "// Ask this machine's driver for its GPUs GPUSTACK_DETECT:BOOL=OFF" "own words GPUSTACK_STRICT:BOOL=ON")
endforeach()

# Each option of the manual has a line of help.
package_project(CUDNN)
configure(FRESH FAILS -LH)
file(READ "${SOURCE_DIR}/docs/options.md" manual)
string(REGEX MATCHALL "`GPUSTACK_[A-Z_]+`" names "${manual}")
string(REPLACE "`" "" names "${names}")
foreach(name IN LISTS names ITEMS GPUSTACK_REQUIRE_TENSORRT)
  if(NOT OUTPUT MATCHES "// [A-Z][^\n]+\n${name}:(BOOL|STRING)=")
    fail("${name} is not listed with its help")
  endif()
endforeach()
package_project()
configure(-DCMAKE_CUDA_ARCHITECTURES=86)
expect_variable(GpuStack_CUDA_ARCHITECTURES 86)

# An entry that only lists an option does not hide what the project comes to say later.
foreach(
  line
  IN
  ITEMS
    [[set(GPUSTACK_REQUIRE_CUDA 13.1 CACHE STRING "")]]
    "if(NOT DEFINED GPUSTACK_REQUIRE_CUDA)\nset(GPUSTACK_REQUIRE_CUDA 13.1)\nendif()"
)
  package_project()
  configure(FRESH)
  file(READ "${SOURCE}/CMakeLists.txt" text)
  string(REPLACE "project(" "${line}\nproject(" text "${text}")
  file(WRITE "${SOURCE}/CMakeLists.txt" "${text}")
  configure(FAILS)
  expect_only(error version-unsatisfied 13.1)
endforeach()

# What the user has said stays, even if it is the default, and so does a value from a cache editor.
package_project()
configure(FRESH -DGPUSTACK_STRICT=OFF)
file(READ "${BUILD}/CMakeCache.txt" cache)
string(REPLACE "GPUSTACK_ARCHITECTURES:STRING=" "GPUSTACK_ARCHITECTURES:STRING=86" cache "${cache}")
file(WRITE "${BUILD}/CMakeCache.txt" "${cache}")
write_project(NONE "option(GPUSTACK_STRICT \"\" ON)\nfind_package(GpuStack REQUIRED)")
foreach(again RANGE 1)
  configure(-L)
  expect_in("${OUTPUT}" GPUSTACK_STRICT:BOOL=OFF)
  expect_variable(GpuStack_CUDA_ARCHITECTURES 86)
endforeach()

# A script of the user's is left alone.
file(REMOVE_RECURSE "${BUILD}")
file(WRITE "${BUILD}/PreLoad.cmake" "# mine\n")
configure(-L)
expect_not_in("${OUTPUT}" GPUSTACK_REQUIRE_CUDA)
file(READ "${BUILD}/PreLoad.cmake" script)
expect_equal("${script}" "# mine\n"
)
