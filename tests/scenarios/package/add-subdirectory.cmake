use_toolkit(13.0)
write_project(NONE [[
enable_testing()
add_subdirectory("${GPUSTACK_SOURCE}" gpustack-source)
find_package(GpuStack 0.1 REQUIRED)
get_property(targets DIRECTORY "${GPUSTACK_SOURCE}" PROPERTY BUILDSYSTEM_TARGETS)
get_property(folders DIRECTORY "${GPUSTACK_SOURCE}" PROPERTY SUBDIRECTORIES)
set(SEEN_ADDED "${targets}${folders}${CMAKE_PROJECT_VERSION}${CMAKE_CXX_COMPILER}")
]]
)
configure(-DGPUSTACK_SOURCE=${SOURCE_DIR})
expect_variable(GpuStack_MODULE_DIR "${SOURCE_DIR}/cmake/modules") # Not the installed copy's.
expect_variable(SEEN_ADDED "")
run("${TEST_CMAKE}" --install "${BUILD}" --prefix "${WORK}/installed")
expect_absent("${WORK}/installed")
