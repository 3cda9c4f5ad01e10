write_project(NONE [[
find_package(GpuStack ${QUIET})
if(COMMAND gpustack_enable_cuda AND COMMAND gpustack_install_runtime AND NOT TARGET GpuStack::cuda)
  set(SEEN_COMMANDS TRUE)
endif()
]]
)
configure(WARNS)
expect_variable(GpuStack_FOUND 0)
expect_variable(SEEN_COMMANDS TRUE)
expect_only(error toolkit-not-found "-DCUDAToolkit_ROOT=")
configure(-DQUIET=QUIET)
expect_not_in("${OUTPUT}" "GpuStack")
