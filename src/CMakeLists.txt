foreach(file IN ITEMS libraries writing probe_sources)
  include("${PROJECT_SOURCE_DIR}/cmake/package/${file}.cmake")
endforeach()

# A unity build takes a third of the time.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)
endif()

# The same listing serves the package when it compiles the probe itself, so the two cannot differ.
function(_gpustack_add_sources target)
  _gpustack_list_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}" "${WIN32}" ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  target_sources(${target} PRIVATE ${sources})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

add_library(gpustack_options INTERFACE)
target_compile_features(gpustack_options INTERFACE cxx_std_17)
target_include_directories(gpustack_options INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(
  gpustack_options
  INTERFACE "GPUSTACK_BUILD_VERSION=\"${_gpustack_version}\""
)
if(MSVC)
  target_compile_options(
    gpustack_options
    INTERFACE /utf-8 /permissive- /W4 "$<$<BOOL:${GPUSTACK_WARNINGS_AS_ERRORS}>:/WX>"
  )
elseif(GPUSTACK_WARNINGS_AS_ERRORS)
  target_compile_options(
    gpustack_options
    INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror
  )
endif()

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(
  GLOB data
  CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/cmake/libraries/*.cmake"
  "${PROJECT_SOURCE_DIR}/data/*.txt"
)
set(texts "${PROJECT_SOURCE_DIR}/docs/findings.md" doctor/explain/messages.txt)
file(GLOB name_tables "${PROJECT_SOURCE_DIR}/data/names/*.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${data} ${texts} ${name_tables})
_gpustack_embed_data("${generated}" "${PROJECT_SOURCE_DIR}/data")
# `gpustack-doctor explain` reads out the manual's own page.
file(READ "${PROJECT_SOURCE_DIR}/docs/findings.md" text)
_gpustack_embed("${generated}" findings_page "${text}")
file(READ doctor/explain/messages.txt text)
_gpustack_embed("${generated}" messages "${text}")
# These are large, so the probe, which users compile, does without them.
foreach(table IN LISTS name_tables)
  cmake_path(GET table STEM name)
  file(READ "${table}" text)
  _gpustack_embed("${generated}" ${name}_names "${text}")
endforeach()

add_library(gpustack_core STATIC)
_gpustack_add_sources(gpustack_core base binary system model observe rules choose report share program)
target_include_directories(gpustack_core PRIVATE "${generated}")
target_link_libraries(
  gpustack_core
  PUBLIC
    gpustack_options
    ${CMAKE_DL_LIBS}
    "$<$<BOOL:${WIN32}>:shell32>"
    "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,9>>:stdc++fs>"
)

add_library(gpustack_probe_core STATIC)
_gpustack_add_sources(gpustack_probe_core probe launcher)
target_link_libraries(gpustack_probe_core PUBLIC gpustack_core)
add_executable(gpustack-probe probe/main.cpp)
target_link_libraries(gpustack-probe PRIVATE gpustack_probe_core)

add_library(gpustack_doctor_core STATIC)
foreach(
  subject
  IN
  ITEMS cli machine program python audit advise explain run matrix build
)
  _gpustack_add_sources(gpustack_doctor_core doctor/${subject})
endforeach()
# `gpustack-doctor build` finds the toolchain file from its own place, so the package can be moved.
include(GNUInstallDirs)
file(RELATIVE_PATH data "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}")
set_property(
  SOURCE doctor/build/toolchain_file.cpp
  PROPERTY COMPILE_DEFINITIONS "GPUSTACK_DATA_FROM_PROGRAMS=\"${data}\""
)
target_include_directories(gpustack_doctor_core PRIVATE "${generated}")
target_link_libraries(gpustack_doctor_core PUBLIC gpustack_core)
add_executable(gpustack-doctor doctor/cli/main.cpp)
target_link_libraries(gpustack-doctor PRIVATE gpustack_doctor_core)

# Both programs are run where LD_LIBRARY_PATH is in doubt, so they carry their own C++ runtime.
include(CheckLinkerFlag)
set(static_runtime "-static-libstdc++;-static-libgcc")
if(MINGW)
  set(static_runtime "-static")
endif()
if(NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  check_linker_flag(CXX "${static_runtime}" _gpustack_has_static_runtime)
endif()
foreach(program IN ITEMS gpustack-probe gpustack-doctor)
  target_link_options(
    ${program}
    PRIVATE "$<$<BOOL:${_gpustack_has_static_runtime}>:${static_runtime}>"
  )
endforeach()
