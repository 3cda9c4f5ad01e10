# The real command, in a checkout whose package and test projects are tiny.
file(COPY "${SOURCE_DIR}/ci" DESTINATION "${WORK}")
get_filename_component(cmake_directory "${CMAKE_COMMAND}" DIRECTORY)
set(ENV{PATH} "${cmake_directory}:$ENV{PATH}")

function(tiny_project directory body)
  file(
    WRITE "${WORK}/${directory}/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.20)\nproject(tiny NONE)\nenable_testing()\n${body}"
  )
endfunction()

# Each further argument is "test=shell command".
function(tiny_tests project)
  set(body "")
  foreach(test IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.*)" unused "${test}")
    set(name ${project}.${CMAKE_MATCH_1})
    string(APPEND body "add_test(NAME ${name} COMMAND sh -c [[${CMAKE_MATCH_2}]])\n")
    string(APPEND body "set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)\n")
  endforeach()
  tiny_project(test-projects/${project} "${body}")
endfunction()

macro(gpu_check code)
  run(EXIT ${code} "${WORK}/ci/gpu-check")
  string(REGEX MATCH "== Summary.*" summary "${OUTPUT}")
endmacro()

tiny_project(. "")
tiny_tests(cpu-fallback device=true)
tiny_project(test-projects/cudnn-convolution "message(FATAL_ERROR \"cuDNN was not found\")")
tiny_tests(nccl-allreduce "device=echo x: error while loading libnccl >&2 && exit 127" host=true)
tiny_tests(
  kernel-verdicts [[own=test "$GPUSTACK_REQUIRE_GPU" = 1]]
  "own-f=echo skipped: no such code && exit 77"
)
gpu_check(1)
expect_in("${OUTPUT}" "cuDNN was not found")
expect_in(
  "${summary}" "Passed nccl-allreduce host kernel-verdicts own cpu-fallback device Skipped"
  "Skipped: no such code kernel-verdicts own-f"
  "FAILED: cuDNN was not found cudnn-convolution it did not configure"
  "FAILED: x: error while loading libnccl nccl-allreduce device" "The device tests FAILED"
)

tiny_tests(nccl-allreduce device=true)
tiny_tests(cudnn-convolution)
gpu_check(1)
expect_in("${summary}" "FAILED: No tests were found!!! cudnn-convolution no test ran")

tiny_tests(cudnn-convolution device=true graph-fp16=true)
gpu_check(0)
expect_in("${summary}" "Passed cudnn-convolution device, graph-fp16" "The device tests passed")
expect_not_in("${summary}" FAILED)

# Each kind of failure has its cause in the summary.
file(WRITE "${WORK}/test-projects/cpu-fallback/broken.c" "int main(void) { return absent; }\n")
tiny_project(test-projects/cpu-fallback "enable_language(C)\nadd_executable(broken broken.c)")
file(WRITE "${WORK}/script.cmake" "message(FATAL_ERROR \"The runtime sees no GPU.\")")
tiny_tests(
  kernel-verdicts "script=cmake -P '${WORK}/script.cmake'" "words=echo first && echo 3 is not 4 && false"
  "silent=false" "crash=echo launching && kill -SEGV $$"
)
tiny_project(test-projects/nccl-allreduce "add_test(NAME nccl-allreduce.absent COMMAND /absent/program)")
macro(expect_each_cause)
  gpu_check(1)
  expect_in(
    "${summary}" "broken.c:1:25: error:" "cpu-fallback it did not build"
    "FAILED: The runtime sees no GPU. kernel-verdicts script" "FAILED: 3 is not 4 kernel-verdicts words"
    "FAILED: it wrote nothing kernel-verdicts silent" "FAILED: launching (SegFault)"
    "/absent/program (Not Run)"
  )
endmacro()
expect_each_cause()

# The same with Ninja and no make, in a tree that was made for make.
need_program(NINJA ninja)
file(MAKE_DIRECTORY "${WORK}/bin")
run(sh -c "ln -s /usr/bin/* bin && rm -f bin/make bin/gmake bin/cmake bin/ctest")
make_link("${CMAKE_COMMAND}" "${WORK}/bin/cmake")
make_link("${CMAKE_CTEST_COMMAND}" "${WORK}/bin/ctest")
set(ENV{PATH} "${WORK}/bin")
tiny_project(nested "")
tiny_tests(cudnn-convolution "nested=cmake -S '${WORK}/nested' -B nested && test -f nested/build.ninja")
expect_each_cause()
expect_in("${summary}" "Passed cudnn-convolution nested")
expect_exists("${WORK}/build/gpu-check/package/build.ninja")

tiny_project(. "message(FATAL_ERROR \"no C++17 compiler\")")
gpu_check(1)
expect_in("${summary}" "FAILED: no C++17 compiler package it did not configure" "The device tests FAILED")
