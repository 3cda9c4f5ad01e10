file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rules-tests ${sources})
target_link_libraries(rules-tests PRIVATE gpustack_doctor_core GTest::gtest_main)
set_target_properties(rules-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
gtest_discover_tests(rules-tests TEST_PREFIX unit. DISCOVERY_TIMEOUT 60 PROPERTIES LABELS unit)

# For ci/coverage, these tests link their own instrumented copy of the rules, so that no other
# program writes counts.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(src "${PROJECT_SOURCE_DIR}/src")
  file(
    GLOB rules
    CONFIGURE_DEPENDS
    "${src}/rules/*.cpp"
    "${src}/program/*_rules.cpp"
    "${src}/doctor/*/*_rules.cpp"
    "${src}/doctor/*/remedies*.cpp"
  )
  add_library(counted-rules OBJECT ${rules})
  # The paths that an exception would take are not branches of the logic.
  target_compile_options(counted-rules PRIVATE --coverage -fno-exceptions)
  # A unity build brings in the product's copy too. The linker takes the first, which is this one.
  target_link_options(counted-rules INTERFACE --coverage LINKER:--allow-multiple-definition)
  target_link_libraries(counted-rules PRIVATE gpustack_options)
  set_target_properties(counted-rules PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(rules-tests PRIVATE counted-rules)
endif()
