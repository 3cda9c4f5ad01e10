set(GPUSTACK_FUZZ_RUNS 5000 CACHE STRING "How many inputs each fuzzer's test tries")

# A small library with GPU code, for the binary readers to start from.
add_library(fuzz-seed SHARED seed.c)
target_link_options(
  fuzz-seed
  PRIVATE -s -Wl,-z,max-page-size=16 -Wl,-z,noseparate-code "-Wl,-rpath,$ORIGIN"
)
set_property(TARGET fuzz-seed PROPERTY LINKER_LANGUAGE C)

set(binary_option "-seed_inputs=$<TARGET_FILE:fuzz-seed>")
set(json_option "-seed_inputs=${PROJECT_SOURCE_DIR}/ci/cuda-matrix.json")
set(list_option -max_len=64)
foreach(name IN ITEMS binary json list)
  add_executable(fuzz-${name} ${name}_fuzzer.cpp)
  target_link_libraries(fuzz-${name} PRIVATE gpustack_doctor_core)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_test(
    NAME fuzz.${name}
    COMMAND
      fuzz-${name} -seed=1 -runs=${GPUSTACK_FUZZ_RUNS} -timeout=10 -malloc_limit_mb=64
      "-dict=${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict" "${${name}_option}"
  )
  set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz)
endforeach()
