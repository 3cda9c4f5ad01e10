use_toolkit(13.0)
file(WRITE "${SOURCE}/app.cpp" "")
file(WRITE "${WORK}/matrix.json" [[{"cuda": "13.0", "standard": 20}]])
run("${DOCTOR}" matrix matrix.json --json)
string(REGEX MATCHALL "-D[^\"]*" cell "${OUTPUT}")

# A bundled library keeps its own standard.
function(project_with before after)
  write_project(
    CXX
    "find_package(GpuStack REQUIRED)
     ${before}
     add_library(app app.cpp)
     target_link_libraries(app PRIVATE GpuStack::cuda)
     ${after}
     add_library(bundled app.cpp)
     set_property(TARGET bundled PROPERTY CXX_STANDARD 14)"
  )
endfunction()

project_with("set(CMAKE_CXX_STANDARD 17)" "")
configure(FAILS ${cell})
expect_only(error version-unsatisfied "the C++ standard of the target app is C++17" "asks for C++20")
project_with("" "target_compile_options(app PRIVATE -std=gnu++14)")
configure(FAILS)
expect_only(error version-unsatisfied "is C++14")
project_with("" "target_compile_features(app PRIVATE cxx_std_23)")
configure(FAILS)
expect_only(error version-unsatisfied "is C++23")

project_with("" "target_compile_features(app PRIVATE cxx_std_17)")
configure()
expect_problems()
project_with("set(CMAKE_CXX_STANDARD 17)" "target_compile_features(app PRIVATE cxx_std_20)")
configure()
expect_problems()
configure(FAILS -DGPUSTACK_REQUIRE_STANDARD=21)
expect_only(error option-invalid "is not a C++ standard")

# With no pin, the project decides.
project_with("set(CMAKE_CXX_STANDARD 17)" "")
configure(FRESH -DCMAKE_CXX_STANDARD=20)
expect_problems()
