function(write_matrix text)
  file(WRITE "${WORK}/matrix.json" "${text}")
endfunction()

write_matrix([[{"cuda": ["12.9", 13.0], "cudnn": [8.9, 9.10], "axes": {"FLAG": ["a \"b\" $x;y"]}}]])
run("${DOCTOR}" matrix matrix.json)
expect_in("${OUTPUT}" "2 cells; 2 dropped" "12.9 9.10" "warning[matrix-value-unused]: \"13.0\" in \"cuda\"")
run("${DOCTOR}" matrix matrix.json --json)
expect_in("${ERRORS}" matrix-value-unused)
string(REPLACE "${ERRORS}" "" REPORT "${OUTPUT}")
expect_field("cells 1 cudnn" 9.10)
expect_field("dropped 0 id" cuda-version-mismatch)

file(
  WRITE "${WORK}/more.json"
  [[{"cuda": 13.0, "libraries": ["nvjitlink"], "include": [{"cuda": 12.4}, {"cuda": 11.8}]}]]
)
run("${DOCTOR}" matrix more.json --github)
expect_in("${OUTPUT}" cuda12.4 libnvjitlink-dev "cuda-toolkit[cccl,nvjitlink]==13.0.*")
expect_in("${ERRORS}" "the cell cuda11.8 in \"include\" is dropped" "has no nvJitLink")

# A preset pins its cell, even where the project states a minimum of its own.
use_toolkit(12.9)
stand_in_cudnn("${WORK}/cudnn" 9.10.2 CUDA 12.9)
write_project(NONE "set(GPUSTACK_REQUIRE_CUDNN 7)\nfind_package(GpuStack REQUIRED CUDNN)")
execute_process(
  COMMAND "${DOCTOR}" matrix "${WORK}/matrix.json" --presets
  OUTPUT_FILE "${SOURCE}/CMakePresets.json"
  ERROR_QUIET
)
string(JSON right GET "${REPORT}" cells 1 name)
string(JSON wrong GET "${REPORT}" cells 0 name)
configure(--preset ${right} "-DCUDNN_ROOT=${WORK}/cudnn")
expect_in("${OUTPUT}" [[FLAG="a "b" $x;y"]])
configure(FRESH FAILS --preset ${wrong} "-DCUDNN_ROOT=${WORK}/cudnn")
expect_only(error version-unsatisfied "8.9...<8.10")
stand_in_toolkit("${WORK}/cuda-13" 13.0)
package_project()
configure(FRESH FAILS --preset ${right} "-DCUDAToolkit_ROOT=${WORK}/cuda-13")
expect_only(error version-unsatisfied "12.9...<12.10")

write_project(CXX "find_package(GpuStack REQUIRED)")
run(g++ -dumpversion)
string(STRIP "${OUTPUT}" major)
configure(FRESH -DCMAKE_CXX_COMPILER=g++ -DGPUSTACK_REQUIRE_COMPILER=gcc-${major})
configure(FAILS -DGPUSTACK_REQUIRE_COMPILER=gcc-7)
expect_only(error version-unsatisfied "-DCMAKE_CXX_COMPILER=g++-7")

write_matrix([[{"cuda": "11.8", "compiler": "gcc-12"}]])
run(EXIT 1 "${DOCTOR}" matrix matrix.json --github)
expect_equal("${OUTPUT}" "${ERRORS}")
expect_in("${ERRORS}" "error[matrix-unusable]: the plan is empty" "g++ 11 or older")
write_matrix("{\n  \"cuda\": 13,\n  \"compilers\": []}")
run(EXIT 2 "${DOCTOR}" matrix matrix.json)
expect_in("${ERRORS}" "matrix.json:3:3:" "did you mean \"compiler\"?")
run(EXIT 2 "${DOCTOR}" matrix absent.json)
expect_in("${ERRORS}" "cannot read absent.json")
run(EXIT 2 "${DOCTOR}" matrix /dev/zero)
expect_in("${ERRORS}" "larger than 1 MiB")
run(EXIT 2 "${DOCTOR}" matrix matrix.json --json --github)
expect_in("${ERRORS}" "choose one")
