# The search is written twice, in CMake for a build and in C++ for the doctor. So whenever a scenario's
# configure has found a library from settings that an environment can give too, the doctor is
# given those, and must say that a build takes the same file.
# Where they cannot be compared, it says why. The scenarios in compared_searches.txt must compare some.
function(expect_the_doctor_to_agree)
  if(NOT SCENARIO MATCHES "/(modules|package|rules|doctor)/")
    return()
  endif()
  if(SCENARIO MATCHES "/modules/tensorrt-components")
    _do_not_compare("the doctor cannot be asked for a library's components")
  endif()
  file(READ "${SOURCE}/CMakeLists.txt" code)
  # What follows the only search cannot steer it.
  set(preamble "((cmake_minimum_required|project|include)\\([^\n]*\n|\n)*")
  if(
    NOT code MATCHES "^${preamble}find_package\\([A-Za-z ]+\\)\n"
    OR code MATCHES "find_package.*(find_package|add_subdirectory)"
  )
    _do_not_compare("the project steers its search")
  endif()
  string(REGEX REPLACE "\\\\?;(-D)" "\n\\1" options "${ARGV}")
  string(REGEX REPLACE "\\\\?;" ":" options "${options}")
  string(
    REGEX REPLACE "-D(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH|GPUSTACK_DETECT)=OFF:?|:$"
    ""
    options
    "${options}"
  )
  string(REGEX MATCHALL "[^\n]+" options "${options}")
  set(others ${options})
  set(
    shared
    "CUDNN_ROOT|NCCL_ROOT|TensorRT_ROOT|CUDAToolkit_ROOT|NVHPC_ROOT|CMAKE_(PREFIX|INCLUDE|LIBRARY)_PATH"
  )
  list(FILTER others EXCLUDE REGEX "^-D(${shared})=/")
  if(NOT "${others}" STREQUAL "")
    _do_not_compare("the doctor cannot be given these options")
  endif()
  if(NOT is_first)
    if(NOT SCENARIO MATCHES "/modules/")
      _do_not_compare("the tree keeps its earlier choices")
    endif()
    # A tree keeps what it chose before, and the doctor speaks of a new one.
    set(BUILD "${WORK}/new-tree")
    set(REPORT "")
    file(REMOVE_RECURSE "${BUILD}")
    execute_process(
      COMMAND
        "${TEST_CMAKE}" -S "${SOURCE}" -B "${BUILD}" "-DCMAKE_MODULE_PATH=${MODULES}"
        ${COMMON_OPTIONS} ${arg_UNPARSED_ARGUMENTS}
      OUTPUT_QUIET
      ERROR_QUIET
    )
  endif()
  list(TRANSFORM options REPLACE "^-D" "--env=")
  execute_process(
    COMMAND
      "${CMAKE_COMMAND}" -E env "DOCTOR_TEST_ROOT=${WORK}/root" "HOME=/nowhere"
      "${TESTS_BINARY_DIR}/rooted-doctor" --driver 999 ${options}
    OUTPUT_VARIABLE OUTPUT
  )
  string(REGEX MATCHALL "/[^\n]*  \\([^\n]*a build takes this one" taken "${OUTPUT}")
  string(REGEX REPLACE "  \\([^\n(]*a build takes this one" "" taken "${taken}")
  set(real_files "")
  foreach(path IN LISTS taken)
    get_filename_component(real "${path}" REALPATH)
    list(APPEND real_files "${real}")
  endforeach()
  file(
    GLOB results
    "${BUILD}/variables/CUDNN_LIBRARY"
    "${BUILD}/variables/NCCL_LIBRARY"
    "${BUILD}/variables/TensorRT_LIBRARY"
  )
  set(files "")
  foreach(result IN LISTS results)
    file(READ "${result}" path)
    list(APPEND files "${path}")
  endforeach()
  foreach(index RANGE 5)
    string(JSON path ERROR_VARIABLE is_absent GET "${REPORT}" libraries ${index} path)
    list(APPEND files "${path}")
  endforeach()
  list(FILTER files INCLUDE REGEX "\\.so[.0-9]*$")
  foreach(path IN LISTS files)
    get_filename_component(real "${path}" REALPATH)
    if(NOT real IN_LIST real_files)
      fail("a build takes ${path}, but with ${options} the doctor says otherwise")
    endif()
    file(APPEND "${WORK}/agreed.txt" "${path}\n")
  endforeach()
endfunction()

macro(_do_not_compare reason)
  message(STATUS "The two searches are not compared: ${reason}")
  return()
endmacro()

function(expect_that_searches_were_compared)
  file(STRINGS "${SOURCE_DIR}/tests/harness/compared_searches.txt" scenarios)
  get_filename_component(name "${WORK}" NAME)
  if(name IN_LIST scenarios AND NOT EXISTS "${WORK}/agreed.txt")
    fail("this scenario no longer compares the two searches")
  endif()
endfunction()
