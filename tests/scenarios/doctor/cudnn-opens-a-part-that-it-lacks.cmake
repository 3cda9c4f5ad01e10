# As in the real 9.20, the graph part names one that was first shipped with 9.21.
function(cudnn_that_names root version part)
  stand_in_cudnn("${root}" ${version} WHEEL)
  string(REGEX REPLACE "(.*)\\.(.*)\\.(.*)" "\\1 << 16 | \\2 << 8 | \\3" number "${version}")
  stand_in_library(
    "${root}/lib" cudnn_graph ${version} WHEEL
    SOURCE "const int cudnn_graph_version = ${number}; const char name[] = \"libcudnn_${part}.so\";"
  )
endfunction()

set(wheel "${SITE}/nvidia/cudnn")
run_ldconfig()
cudnn_that_names("${wheel}" 9.20.0 engines_tensor_ir)
stand_in_program(LINK "${wheel}/lib/libcudnn.so.9" "-Wl,-rpath,${wheel}/lib")
expect_quiet(app --gpu A100)

stand_in_cudnn("${WORK}/root/usr/local" 9.24.0)
set(system "${WORK}/root/usr/local/lib")
stand_in_library("${system}" cudnn_engines_tensor_ir 9.24.0 LINK "${system}/libcudnn_graph.so.9" "-Wl,-rpath,$ORIGIN")
run_ldconfig()
doctor(1 app --gpu A100)
expect_only(error library-parts-mixed "9.20.0 opens libcudnn_engines_tensor_ir.so.9" "nvidia-cudnn-cu13>=9.21,<10")

# A release that has the part is whole, and one that has lost it is not.
cudnn_that_names("${wheel}" 9.21.0 engines_tensor_ir)
expect_quiet(app --gpu A100)
file(REMOVE_RECURSE "${WORK}/root/usr/local" "${wheel}/lib/libcudnn_engines_tensor_ir.so.9")
run_ldconfig()
doctor(0 app --gpu A100)
expect_only(warning library-part-missing libcudnn_engines_tensor_ir.so.9)

# A part that no table knows. Pip's record tells whether the release has it.
cudnn_that_names("${wheel}" 9.29.0 engines_made_up)
doctor(0 app --gpu A100)
expect_only(warning library-part-missing libcudnn_engines_made_up.so.9)
stand_in_package(nvidia-cudnn-cu13 9.29.0.1 FILES nvidia/cudnn/lib/libcudnn.so.9)
expect_quiet(app --gpu A100)
stand_in_library("${WORK}/other" cudnn_engines_made_up 9 WHEEL)
set(ENV{LD_LIBRARY_PATH} "${WORK}/other")
doctor(1 app --gpu A100)
expect_only(error library-parts-mixed libcudnn_engines_made_up.so.9 "entry ${WORK}/other")
