# Each archive needs the next, and the engine is one that nothing refers to.
set(lib "${WORK}/cudnn/lib")
stand_in_cudnn("${WORK}/cudnn" 9.3.0)
stand_in_archive("${lib}/libcudnn_ops_static.a" "const char* graph(void); const char* stand_in_cudnn(void) { return graph(); }")
stand_in_archive("${lib}/libcudnn_graph_static.a" "int lt(void); const char* engine; const char* graph(void) { return engine + lt(); }")
stand_in_archive(
  "${lib}/libcudnn_engines_precompiled_static.a"
  "extern const char* engine; __attribute__((constructor)) static void add(void) { engine = \"static\"; }"
)
stand_in_archive("${WORK}/cuda/lib64/libcublasLt_static.a" "int os(void); int lt(void) { return os(); }")
stand_in_archive("${WORK}/cuda/lib64/libculibos.a" "int runtime(void); int os(void) { return runtime(); }")
stand_in_archive("${WORK}/cuda/lib64/libcudart_static.a" "int runtime(void) { return 0; }")
write_project(C "find_package(CUDNN REQUIRED)\nadd_executable(app main.c)\ntarget_link_libraries(app CUDNN::cudnn_all CUDNN::cudnn_ops)")
file(
  WRITE "${SOURCE}/main.c"
  "#include <cudnn.h>\n#include <stdio.h>\nint main(void) { puts(stand_in_cudnn()); }"
)
configure(-DCUDNN_ROOT=${WORK}/cudnn -DCUDAToolkit_ROOT=${WORK}/cuda -DCUDNN_STATIC=ON)
build()
run("${BUILD}/app")
expect_equal("${OUTPUT}" "static\n")
