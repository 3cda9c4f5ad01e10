# What a scenario can do. Each action leaves its standard output and error in OUTPUT.

# run([EXIT code] command...)
function(run)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" EXIT "")
  if(NOT DEFINED arg_EXIT)
    set(arg_EXIT 0)
  endif()
  execute_process(
    COMMAND ${arg_UNPARSED_ARGUMENTS}
    WORKING_DIRECTORY "${WORK}"
    RESULT_VARIABLE result
    OUTPUT_VARIABLE out
    ERROR_VARIABLE ERRORS
  )
  set(OUTPUT "${out}${ERRORS}")
  if(NOT result STREQUAL arg_EXIT)
    fail("${arg_UNPARSED_ARGUMENTS}\nended with \"${result}\", not ${arg_EXIT}")
  endif()
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
  set(ERRORS "${ERRORS}" PARENT_SCOPE)
endfunction()

# Writes the project. `languages` may be NONE; the body can use WORK.
function(write_project languages body)
  file(
    WRITE "${SOURCE}/CMakeLists.txt"
    "cmake_minimum_required(VERSION 3.20)\nproject(scenario ${languages})\n"
    "include(\"${SOURCE_DIR}/tests/harness/record_variables.cmake\")\n${body}\n"
  )
endfunction()

# configure([FAILS|WARNS] [FRESH] option...). Without FAILS or WARNS, any stderr is a failure.
function(configure)
  cmake_parse_arguments(PARSE_ARGV 0 arg "FAILS;WARNS;FRESH" "" "")
  if(arg_FRESH)
    file(REMOVE_RECURSE "${BUILD}")
  endif()
  set(is_first TRUE)
  if(EXISTS "${BUILD}/CMakeCache.txt")
    set(is_first FALSE)
  endif()
  file(REMOVE_RECURSE "${BUILD}/variables" "${BUILD}/gpustack/report.json")
  string(COMPARE EQUAL "${arg_FAILS}" TRUE code)
  run(
    EXIT ${code} "${TEST_CMAKE}" -S "${SOURCE}" -B "${BUILD}" ${ALLOW_UNUSED_OPTIONS} "-DWORK=${WORK}"
    "-DCMAKE_MODULE_PATH=${MODULES}" "-DGpuStack_ROOT=${PREFIX}" ${COMMON_OPTIONS} ${arg_UNPARSED_ARGUMENTS}
  )
  string(COMPARE NOTEQUAL "${ERRORS}" "" has_stderr)
  if(NOT arg_FAILS AND ((has_stderr AND NOT arg_WARNS) OR (arg_WARNS AND NOT has_stderr)))
    fail("expected stderr only from a configure that WARNS")
  endif()
  string(REGEX MATCHALL "CMake Error" errors "${OUTPUT}")
  if(errors MATCHES ";" OR OUTPUT MATCHES "CMake Warning \\((dev|author|policy)\\)")
    fail("expected at most one error, and no developer warning")
  endif()
  set(REPORT "")
  if(EXISTS "${BUILD}/gpustack/report.json")
    file(READ "${BUILD}/gpustack/report.json" REPORT)
  endif()
  if(NOT arg_FAILS)
    expect_the_doctor_to_agree(${COMMON_OPTIONS} "${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
  set(REPORT "${REPORT}" PARENT_SCOPE)
endfunction()

function(build)
  run("${TEST_CMAKE}" --build "${BUILD}" ${ARGN})
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
endfunction()

# A project that only finds the package, with these components.
function(package_project)
  string(REPLACE ";" " " components "${ARGN}")
  write_project(NONE "find_package(GpuStack REQUIRED ${components})")
endfunction()

# A project that only calls find_package() with these arguments.
function(module_project)
  string(REPLACE ";" " " arguments "${ARGN}")
  write_project(NONE "find_package(${arguments})")
endfunction()

# Runs the doctor, as text and as JSON, on a machine whose system folders are below WORK/root.
function(doctor code)
  set(ENV{DOCTOR_TEST_ROOT} "${WORK}/root")
  run(EXIT ${code} "${TESTS_BINARY_DIR}/rooted-doctor" ${ARGN})
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
  if(code LESS 2)
    run(EXIT ${code} "${TESTS_BINARY_DIR}/rooted-doctor" ${ARGN} --json)
    set(REPORT "${OUTPUT}" PARENT_SCOPE)
    _expect_fixes_to_work("${OUTPUT}" ${ARGN})
  endif()
endfunction()

# Each fix is pasted into a shell, all its steps, and its finding must then be gone, with no new error
# in its place. The files are put back afterwards. A stand-in has no installer and no administrator,
# so a fix that needs one is left to the scenarios on real packages.
function(_expect_fixes_to_work report)
  string(JSON count ERROR_VARIABLE has_none LENGTH "${report}" findings)
  set(i 0)
  while(NOT has_none AND i LESS count)
    string(JSON finding GET "${report}" findings ${i})
    math(EXPR i "${i} + 1")
    foreach(
      field
      IN
      ITEMS id severity message fix steps
    )
      string(JSON ${field} GET "${finding}" ${field})
    endforeach()
    string(REGEX REPLACE "\\[[ \n]*\"(export|eval|unset|ln)\"," "" others "${steps}")
    if(NOT steps MATCHES "\"" OR others MATCHES "\\[[ \n]*\"" OR severity STREQUAL "note")
      continue()
    endif()
    file(GLOB_RECURSE files_before "${WORK}/*.so*")
    file(WRITE "${WORK}/fix.sh" "set -e\n${fix}\nexec \"$@\" --json\n")
    execute_process(
      COMMAND sh fix.sh "${TESTS_BINARY_DIR}/rooted-doctor" ${ARGN}
      WORKING_DIRECTORY "${WORK}"
      OUTPUT_VARIABLE after
    )
    file(GLOB_RECURSE made "${WORK}/*.so*")
    list(REMOVE_ITEM made "" ${files_before})
    file(REMOVE ${made} "${WORK}/fix.sh")
    string(JSON left LENGTH "${after}" findings)
    while(left GREATER 0)
      math(EXPR left "${left} - 1")
      foreach(field IN ITEMS id severity message)
        string(JSON left_${field} GET "${after}" findings ${left} ${field})
      endforeach()
      string(FIND "${report}" "\"message\": \"${left_message}\"" known_at)
      set(is_alike FALSE)
      if(
        left_severity STREQUAL "error"
        OR "${left_id} ${left_severity}" STREQUAL "${id} ${severity}"
      )
        set(is_alike TRUE)
      endif()
      if(left_message STREQUAL message OR (is_alike AND known_at LESS 0))
        fail("the fix\n  ${fix}\nfor\n  ${message}\nleaves\n  ${left_message}")
      endif()
    endwhile()
  endwhile()
endfunction()

# Pastes FIX into a shell, and keeps the LD_LIBRARY_PATH that results.
function(apply_fix)
  file(WRITE "${WORK}/fix.sh" "set -e\n${FIX}\nprintf %s \"$LD_LIBRARY_PATH\"\n")
  run(sh "${WORK}/fix.sh")
  set(ENV{LD_LIBRARY_PATH} "${OUTPUT}")
endfunction()

function(make_link target link)
  get_filename_component(folder "${link}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${target}" "${link}" SYMBOLIC)
endfunction()

# Real toolchains of ci/matrix.json, which are then in TOOLCHAINS.
macro(need_toolchains)
  foreach(toolchain IN ITEMS ${ARGN})
    if(NOT EXISTS "${TOOLCHAINS}/${toolchain}/.installed")
      skip("not installed: ci/matrix --install ${toolchain}")
    endif()
  endforeach()
endmacro()

macro(need_program variable name)
  find_program(${variable} ${name} PATHS /usr/bin /usr/sbin /sbin NO_DEFAULT_PATH)
  if(NOT ${variable})
    skip_unless_set_up("${name} is not installed")
  endif()
endmacro()

# Runs a command as a user with no special rights, whom file permissions bind.
function(run_unprivileged)
  run(id -u)
  set(become "")
  if(OUTPUT STREQUAL "0\n")
    set(become setpriv --bounding-set=-dac_override,-dac_read_search --inh-caps=-all)
  endif()
  cmake_parse_arguments(PARSE_ARGV 0 arg "" EXIT "")
  run(EXIT ${arg_EXIT} ${become} ${arg_UNPARSED_ARGUMENTS})
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
endfunction()

# Started by root, a real driver creates device files. This copies the paths to OPEN, where another
# user can read them, and sets AS_USER to the words that run a command as that user.
function(share_with_another_user)
  run(mktemp -d)
  string(STRIP "${OUTPUT}" open)
  file(COPY ${ARGN} DESTINATION "${open}" REGEX "/libnvidia-[^/]*$" EXCLUDE)
  run(chmod -R a+rX "${open}")
  run(id -u)
  set(OPEN "${open}" PARENT_SCOPE)
  set(AS_USER "" PARENT_SCOPE)
  if(OUTPUT EQUAL 0)
    set(AS_USER setpriv --reuid=65534 --regid=65534 --clear-groups PARENT_SCOPE)
  endif()
endfunction()

# verify([FAILS|WARNS] argument...) builds, and reads the report again. Otherwise no finding may be printed.
function(verify)
  cmake_parse_arguments(PARSE_ARGV 0 arg "FAILS;WARNS" "" "")
  execute_process(
    COMMAND "${TEST_CMAKE}" --build "${BUILD}" ${arg_UNPARSED_ARGUMENTS}
    RESULT_VARIABLE result
    OUTPUT_VARIABLE OUTPUT
    ERROR_VARIABLE OUTPUT
  )
  if(arg_FAILS AND (result EQUAL 0 OR NOT OUTPUT MATCHES "error\\["))
    fail("expected the build to fail with a finding")
  elseif(NOT arg_FAILS AND NOT result EQUAL 0)
    fail("expected the build to pass")
  elseif(arg_WARNS AND NOT OUTPUT MATCHES "warning\\[")
    fail("expected a warning")
  elseif(NOT arg_FAILS AND NOT arg_WARNS AND OUTPUT MATCHES "(error|warning|note)\\[")
    fail("expected a silent build")
  endif()
  file(READ "${BUILD}/gpustack/report.json" REPORT)
  set(OUTPUT "${OUTPUT}" PARENT_SCOPE)
  set(REPORT "${REPORT}" PARENT_SCOPE)
endfunction()

# The following configures use GpuStack's toolchain file.
macro(use_toolchain_file)
  set(TOOLCHAIN_FILE "${PREFIX}/share/gpustack/toolchain.cmake")
  list(APPEND COMMON_OPTIONS "-DCMAKE_TOOLCHAIN_FILE=${TOOLCHAIN_FILE}")
endmacro()
