enable_language(C)
option(GPUSTACK_BUILD_FUZZERS "Build the libFuzzer targets; needs clang" OFF)

add_subdirectory(unit)
if(GPUSTACK_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()

add_executable(rooted-doctor harness/rooted_doctor.cpp)
target_link_libraries(rooted-doctor PRIVATE gpustack_doctor_core)
add_executable(requirement-reader harness/requirement_reader.cpp)
target_link_libraries(requirement-reader PRIVATE gpustack_doctor_core)
add_executable(nvrtc-oracle harness/nvrtc_oracle.cpp)
target_link_libraries(nvrtc-oracle PRIVATE gpustack_core)

# Each scenario is a script that runs with the commands of harness/ defined.
function(add_scenario name script)
  add_test(
    NAME ${name}
    COMMAND
      "${CMAKE_COMMAND}" "-DSCENARIO=${script}" "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/work/${name}"
      "-DTESTS_BINARY_DIR=${CMAKE_CURRENT_BINARY_DIR}" "-DPACKAGE_BINARY_DIR=${PROJECT_BINARY_DIR}"
      "-DPACKAGE_VERSION=${_gpustack_version}" -P "${CMAKE_CURRENT_SOURCE_DIR}/harness/run.cmake"
  )
  set_tests_properties(
    ${name}
    PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: " TIMEOUT 600 ${ARGN}
  )
endfunction()

add_scenario(setup.install "${CMAKE_CURRENT_SOURCE_DIR}/harness/install.cmake" FIXTURES_SETUP package)

file(
  GLOB scenarios
  CONFIGURE_DEPENDS
  RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/scenarios"
  scenarios/*/*.cmake
)
set(toolchain_scenarios "")
foreach(scenario IN LISTS scenarios)
  get_filename_component(group "${scenario}" DIRECTORY)
  get_filename_component(name "${scenario}" NAME_WE)
  add_scenario(
    ${group}.${name} "${CMAKE_CURRENT_SOURCE_DIR}/scenarios/${scenario}" FIXTURES_REQUIRED package LABELS ${group}
  )
  # Which tests run must not depend on what is cached. ci/setup installs the linters.
  set(script "${CMAKE_CURRENT_SOURCE_DIR}/scenarios/${scenario}")
  file(STRINGS "${script}" needs REGEX "^ *(need_toolchains|use_wine|use_windows_python)\\(")
  list(REMOVE_ITEM needs "need_toolchains(linters)")
  if(needs)
    set_property(TEST ${group}.${name} APPEND PROPERTY LABELS toolchain)
    list(APPEND toolchain_scenarios ${group}.${name})
  endif()
  if(group MATCHES "^(windows|wine-python)$")
    set_property(TEST ${group}.${name} PROPERTY RESOURCE_LOCK wine) # They share one build and prefix.
  endif()
endforeach()

# It would bring in the scenarios that build its extension.
set_property(TEST packaging.pip-extension-device APPEND PROPERTY LABELS toolchain)

file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/toolchain_scenarios.txt" "${toolchain_scenarios}")
add_scenario(
  setup.cells-run-what-is-left-out "${CMAKE_CURRENT_SOURCE_DIR}/harness/left_out.cmake"
)

# Each compiles the probe or several CUDA programs, or tries hundreds of cases.
# ci/test leaves them to the matrix's cell of this name.
set_property(
  TEST
    check.agrees-with-the-doctor
    commands.refresh-writes-names
    ctest.from-source
    package.fetch-content
    package.odd-paths
    package.probe-built-by-the-generator
    package.shipped-probe-cannot-run
    real.ccache
    real.check-foretells-each-kind
    real.check-knows-each-target
    real.cpu-fallback
    real.odd-directories
    real.one-runtime
    real.recipes
    real.target-sources
    real.target-sources-alone
    real.verify
    released.build-tree
    released.older-trees-keep-their-stack
    released.test-projects
  APPEND
  PROPERTY LABELS slow
)

# The release's wheel is built once, and so is the extension that is built with it.
set_property(TEST packaging.pip-wheel PROPERTY FIXTURES_SETUP wheel)
set_property(TEST packaging.pip-extension APPEND PROPERTY FIXTURES_REQUIRED wheel)
set_property(TEST packaging.pip-extension PROPERTY FIXTURES_SETUP extension)
set_property(TEST packaging.pip-extension-device APPEND PROPERTY FIXTURES_REQUIRED extension)
# These compile GpuStack four times, and download NVIDIA's wheels.
set_property(TEST packaging.pip-sources packaging.pip-extension PROPERTY TIMEOUT 1800)
set_property(TEST real.others-built-whole PROPERTY TIMEOUT 3600)

# The test projects use only the installed package. Each is built by one test, and its own tests
# are then run one by one, so that a device test with no GPU shows here as skipped.
function(add_test_project project)
  add_scenario(
    project.${project}.build "${CMAKE_CURRENT_SOURCE_DIR}/harness/test_project.cmake"
    FIXTURES_REQUIRED package FIXTURES_SETUP ${project} LABELS project
  )
  foreach(test IN LISTS ARGN)
    add_scenario(
      project.${project}.${test} "${CMAKE_CURRENT_SOURCE_DIR}/harness/test_project.cmake"
      FIXTURES_REQUIRED ${project} LABELS project
    )
  endforeach()
endfunction()

add_test_project(cudnn-convolution host device graph-fp32 graph-fp16)
add_test_project(
  kernel-verdicts host declared-gpu own lower-minor other-generation ptx-only newer-ptx own-a other-a own-f
  other-f two-objects two-fitting-objects auto native
)
add_test_project(nccl-allreduce host device two-gpus mpi-device mpi-two-gpus)
add_test_project(exported-library host)
add_test_project(cxx-only host)
add_test_project(copied-module host)
