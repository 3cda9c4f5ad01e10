use_toolkit(13.0)
stand_in_cudnn("${WORK}/cuda" 9.19.0)
write_project(NONE "foreach(i RANGE 9)\nadd_subdirectory(part part\${i})\nendforeach()")
file(
  WRITE "${SOURCE}/part/CMakeLists.txt"
  "find_package(GpuStack REQUIRED CUDNN)\nset(SEEN_VERSION \${GpuStack_CUDNN_VERSION} PARENT_SCOPE)"
)
configure()
expect_variable(SEEN_VERSION 9.19.0)
expect_exists("${BUILD}/gpustack/probe/survey_2")
expect_absent("${BUILD}/gpustack/probe/survey_3")
