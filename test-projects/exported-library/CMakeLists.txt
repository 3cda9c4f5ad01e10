cmake_minimum_required(VERSION 3.20)
project(shapes VERSION 1.0 LANGUAGES CXX)

find_package(GpuStack REQUIRED COMPONENTS CUDNN)

add_library(shapes shapes.cpp)
target_include_directories(
  shapes
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include>
)
# The export names this target, not a path: the user's own find_dependency() defines it again.
target_link_libraries(shapes PUBLIC GpuStack::cudnn)

install(TARGETS shapes EXPORT shapes-targets)
install(FILES shapes.h TYPE INCLUDE)
install(EXPORT shapes-targets NAMESPACE shapes:: DESTINATION lib/cmake/shapes)
install(FILES shapes-config.cmake DESTINATION lib/cmake/shapes)

enable_testing()
set(user_options "")
foreach(
  name
  IN
  ITEMS GpuStack_DIR CMAKE_CXX_COMPILER CMAKE_TOOLCHAIN_FILE CUDAToolkit_ROOT CUDNN_ROOT
)
  if(${name})
    list(APPEND user_options "-D${name}=${${name}}")
  endif()
endforeach()
add_test(
  NAME exported-library.install
  COMMAND "${CMAKE_COMMAND}" --install . --config $<CONFIG> --prefix installed
)
add_test(
  NAME exported-library.host
  COMMAND
    "${CMAKE_CTEST_COMMAND}" --build-and-test "${PROJECT_SOURCE_DIR}/user" user --build-generator
    "${CMAKE_GENERATOR}" --build-makeprogram "${CMAKE_MAKE_PROGRAM}" --build-options
    "-Dshapes_ROOT=${PROJECT_BINARY_DIR}/installed" ${user_options} --test-command user
)
set_tests_properties(exported-library.install PROPERTIES FIXTURES_SETUP installed TIMEOUT 60)
set_tests_properties(
  exported-library.host
  PROPERTIES FIXTURES_REQUIRED installed LABELS host TIMEOUT 300
)
