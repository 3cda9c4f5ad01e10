use_toolkit(13.0)
stand_in_cudnn("${WORK}/cuda" 9.19.0)
write_project(NONE "find_package(GpuStack REQUIRED CUDNN)\nadd_subdirectory(extra)")
file(
  WRITE "${SOURCE}/extra/CMakeLists.txt"
  "find_package(GpuStack \${QUIET} COMPONENTS NCCL)\nset(SEEN_FOUND \${GpuStack_FOUND} PARENT_SCOPE)"
)
configure(-DQUIET=QUIET)
expect_variable(SEEN_FOUND 0)
expect_problems()
expect_field("libraries 0 component" CUDNN)
# A call that says so aloud is in the report too.
configure(WARNS -DQUIET=)
expect_only(error library-not-found)
