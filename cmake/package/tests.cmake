# The work of gpustack_add_test() and gpustack_test_on_gpus(). What a test asks of CTest depends on
# the machine that runs it, so here the tests are only listed for ctest_run.cmake.

function(_gpustack_refuse_test problem)
  message(
    FATAL_ERROR
    " GpuStack cannot add this test: ${problem}\n"
    " Usage: gpustack_add_test(NAME <name> COMMAND <command>... [GPUS <n>] [PERCENT <p>] [CAPABILITY <c>] [WORKING_DIRECTORY <dir>])\n"
    "        gpustack_test_on_gpus(<target> [GPUS <n>] [PERCENT <p>] [CAPABILITY <c>] [TEST_LIST <variable>])"
  )
endfunction()

function(_gpustack_quote out text)
  string(REGEX REPLACE "([\\\\\"$@])" "\\\\\\1" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Sets `out` to the tree's own copy of the probe. The machine that tests may have no GpuStack.
function(_gpustack_provide_launcher out)
  _gpustack_get(run launcher)
  _gpustack_get(package probe)
  if(launcher STREQUAL "")
    if(probe STREQUAL "")
      _gpustack_refuse_test("its probe is unavailable, and find_package(GpuStack REQUIRED) says why")
    endif()
    _gpustack_home(home)
    set(launcher "${home}/tests/gpustack-launcher")
    if(CMAKE_HOST_WIN32)
      string(APPEND launcher .exe)
    endif()
    configure_file("${probe}" "${launcher}" COPYONLY)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ctest_run.cmake" "${home}/tests" COPYONLY)
    _gpustack_save(run launcher)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _gpustack_write_test_tree)
  endif()
  set(${out} "${launcher}" PARENT_SCOPE)
endfunction()

# Sets `out` to what a test needs, as CMake code. The further arguments are GPUS, PERCENT and CAPABILITY,
# each with its value.
function(_gpustack_read_need out launcher)
  cmake_parse_arguments(PARSE_ARGV 2 need "" "GPUS;PERCENT;CAPABILITY" "")
  if(NOT "GPUS" IN_LIST ARGN)
    set(need_GPUS 1)
  endif()
  if(NOT "PERCENT" IN_LIST ARGN)
    set(need_PERCENT 100)
  endif()
  if(NOT "${need_GPUS}" MATCHES "^[1-9][0-9]?[0-9]?$")
    _gpustack_refuse_test("GPUS must be a whole number from 1 to 999, not \"${need_GPUS}\"")
  elseif(NOT "${need_PERCENT}" MATCHES "^(100|[1-9][0-9]?) ?%?$")
    _gpustack_refuse_test("PERCENT must be a whole number from 1 to 100, not \"${need_PERCENT}\"")
  endif()
  _gpustack_quote(capability "${need_CAPABILITY}")
  set(${out} "${need_GPUS} ${CMAKE_MATCH_1} ${capability}" PARENT_SCOPE)
  _gpustack_is_news(is_new "capability ${capability}")
  if("CAPABILITY" IN_LIST ARGN AND is_new)
    execute_process(
      COMMAND "${launcher}" --plan-test "" 1 100 "${need_CAPABILITY}"
      RESULT_VARIABLE result
      OUTPUT_QUIET
    )
    if(result EQUAL 3)
      set(problem "No GPU that GpuStack knows has the CAPABILITY ${capability}.")
      message(WARNING " ${problem} Is it a version of CUDA?")
    elseif(NOT result EQUAL 0)
      _gpustack_refuse_test("CAPABILITY must be a compute capability such as 8.0, not ${capability}")
    endif()
  endif()
endfunction()

# Tests may share a name. What tells them apart is their directory, or a GoogleTest program's target.
function(_gpustack_test_key out target)
  file(RELATIVE_PATH place "${CMAKE_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
  string(MD5 key "${place} ${target}")
  string(SUBSTRING "${key}" 0 12 key)
  set(${out} ${key} PARENT_SCOPE)
endfunction()

# CTest reads a directory's include files before its tests, when they can take no properties, but its
# subdirectories after them. So each directory with GPU tests gets a subdirectory for their list.
function(_gpustack_begin_test_list)
  get_property(file DIRECTORY PROPERTY _gpustack_test_list)
  if(NOT file)
    _gpustack_home(home)
    _gpustack_test_key(key "")
    set(directory "${home}/tests/${key}")
    # CTest expands the variable, so the tree may be moved.
    _gpustack_write_if_changed(
      "${directory}/CMakeLists.txt"
      [[
enable_testing()
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "\${CMAKE_CURRENT_LIST_DIR}/list.cmake")
]]
    )
    add_subdirectory("${directory}" "${directory}" EXCLUDE_FROM_ALL)
    set_property(DIRECTORY PROPERTY _gpustack_test_list "${directory}/list.cmake")
    _gpustack_to_items(item "${CMAKE_CURRENT_BINARY_DIR}")
    _gpustack_append(run test_directories "${item}")
    cmake_language(DEFER CALL _gpustack_write_test_list)
  endif()
endfunction()

function(_gpustack_write_test_list)
  _gpustack_quote(timeout "${GPUSTACK_DRIVER_TIMEOUT}")
  _gpustack_quote(here "${CMAKE_CURRENT_BINARY_DIR}")
  _gpustack_test_key(key "")
  set(
    code
    "include(\"\${CMAKE_CURRENT_LIST_DIR}/../ctest_run.cmake\")\n_gpustack_find_gpus(${timeout} ${here})\n"
  )
  get_property(ids DIRECTORY PROPERTY _gpustack_tests)
  foreach(id IN LISTS ids)
    get_property(name DIRECTORY PROPERTY _gpustack_name_${id})
    get_property(need DIRECTORY PROPERTY _gpustack_need_${id})
    get_property(skips TEST "${name}" PROPERTY SKIP_REGULAR_EXPRESSION SET)
    _gpustack_quote(name "${name}")
    string(APPEND code "_gpustack_give_gpus(${key} ${need} ${skips} ${name})\n")
  endforeach()
  get_property(discovered DIRECTORY PROPERTY _gpustack_discovered)
  if(discovered)
    string(APPEND code "${discovered}_gpustack_mark_listed_tests()\n")
  endif()
  get_property(file DIRECTORY PROPERTY _gpustack_test_list)
  _gpustack_write_if_changed("${file}" "${code}")
endfunction()

# Lists for ctest_run.cmake the directories that have tests, and the names that several tests share.
function(_gpustack_write_test_tree)
  _gpustack_home(home)
  _gpustack_get(run test_directories)
  _gpustack_directories_from(tree "${CMAKE_BINARY_DIR}")
  list(APPEND tree ${test_directories})
  list(REMOVE_DUPLICATES tree)
  set(code "# Written by GpuStack, for ctest_run.cmake.\n")
  foreach(directory IN LISTS tree)
    _gpustack_from_item(directory "${directory}")
    get_property(names DIRECTORY "${directory}" PROPERTY TESTS)
    if("${names}" STREQUAL "")
      continue()
    endif()
    file(RELATIVE_PATH place "${home}/tests" "${directory}")
    _gpustack_quote(place "${place}")
    string(APPEND code "_gpustack_read_test_directory(${place})\n")
    _gpustack_to_items(names "${names}")
    foreach(name IN LISTS names)
      _gpustack_from_item(name "${name}")
      string(MD5 id "${name}")
      if(DEFINED _gpustack_seen_${id})
        string(APPEND code "set_property(GLOBAL PROPERTY _gpustack_is_shared_${id} TRUE)\n")
      endif()
      set(_gpustack_seen_${id} TRUE)
    endforeach()
  endforeach()
  _gpustack_write_if_changed("${home}/tests/tree.cmake" "${code}")
endfunction()
