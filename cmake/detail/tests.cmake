# The work of gpustack_add_test() and gpustack_test_on_gpus(). What a test asks of CTest depends on
# the machine that runs it, so here the tests are only listed for ctest_run.cmake.
cmake_policy(VERSION 3.20...4.4)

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

# Sets `launcher` to the tree's own copy of the probe. The machine that tests may have no GpuStack.
function(_gpustack_provide_launcher)
  _gpustack_recall(launcher probe)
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
    _gpustack_remember(launcher "${launcher}")
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _gpustack_write_test_tree)
  endif()
  set(launcher "${launcher}" PARENT_SCOPE)
endfunction()

# Sets `need` to the caller's GPUS, PERCENT and CAPABILITY, as CMake code.
function(_gpustack_read_need)
  if(NOT DEFINED arg_GPUS)
    set(arg_GPUS 1)
  endif()
  if(NOT DEFINED arg_PERCENT)
    set(arg_PERCENT 100)
  endif()
  if(NOT arg_GPUS MATCHES "^[1-9][0-9]?[0-9]?$")
    _gpustack_refuse_test("GPUS must be a whole number from 1 to 999, not \"${arg_GPUS}\"")
  elseif(NOT arg_PERCENT MATCHES "^(100|[1-9][0-9]?) ?%?$")
    _gpustack_refuse_test("PERCENT must be a whole number from 1 to 100, not \"${arg_PERCENT}\"")
  endif()
  _gpustack_quote(capability "${arg_CAPABILITY}")
  set(need "${arg_GPUS} ${CMAKE_MATCH_1} ${capability}" PARENT_SCOPE)
  get_property(is_read GLOBAL PROPERTY "_gpustack_read_capability_${capability}")
  if(DEFINED arg_CAPABILITY AND NOT is_read)
    execute_process(
      COMMAND "${launcher}" --plan-test "" 1 100 "${arg_CAPABILITY}"
      RESULT_VARIABLE result
      OUTPUT_QUIET
    )
    if(result EQUAL 3)
      message(
        WARNING
        " No GPU that GpuStack knows has the CAPABILITY ${capability}. Is it a version of CUDA?"
      )
    elseif(NOT result EQUAL 0)
      _gpustack_refuse_test("CAPABILITY must be a compute capability such as 8.0, not ${capability}")
    endif()
    set_property(GLOBAL PROPERTY "_gpustack_read_capability_${capability}" TRUE)
  endif()
endfunction()

# Sets `launcher` and `need`. add_test() knows a target only as the first word of a command, so this
# does for `program` what add_test() would: it sets `file` and `words_before`, and changes `program`.
function(_gpustack_prepare_test emulator_policy)
  _gpustack_provide_launcher()
  _gpustack_read_need()
  set(file "")
  set(words_before "")
  set(name_pattern "^[A-Za-z0-9_.:+-]+$")
  if(program MATCHES "${name_pattern}|^\\$<.*>$")
    # The target may be added later, and an expression may give its name.
    set(name "$<FILTER:${program},INCLUDE,${name_pattern}>")
    set(name "${name}$<$<STREQUAL:${name},>:_gpustack_no_target>")
    set(type "$<$<TARGET_EXISTS:${name}>:$<TARGET_PROPERTY:${name},TYPE>>")
    set(is_target "$<STREQUAL:${type},EXECUTABLE>")
    set(file "$<${is_target}:$<TARGET_FILE:${name}>>")
    set(program "${file}$<$<NOT:${is_target}>:${program}>")
    if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.29)
      set(words_before "$<TARGET_PROPERTY:${name},TEST_LAUNCHER>$<SEMICOLON>")
    endif()
    if(CMAKE_CROSSCOMPILING OR NOT emulator_policy STREQUAL "NEW")
      string(APPEND words_before "$<TARGET_PROPERTY:${name},CROSSCOMPILING_EMULATOR>")
    endif()
    set(words_before "$<${is_target}:$<GENEX_EVAL:${words_before}>>")
  endif()
  # COMMAND_EXPAND_LISTS must leave it one argument, and not an empty one.
  set(words_before "|$<JOIN:${words_before},|>" PARENT_SCOPE)
  foreach(result IN ITEMS launcher need file program)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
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
    set_property(GLOBAL APPEND PROPERTY _gpustack_test_directories "${item}")
    cmake_language(DEFER CALL _gpustack_write_test_list)
  endif()
endfunction()

# Lists the test that the caller has just added.
function(_gpustack_note_test)
  _gpustack_begin_test_list()
  set_property(TEST "${arg_NAME}" PROPERTY LABELS gpu)
  set_property(TEST "${arg_NAME}" PROPERTY REQUIRED_FILES "${file}")
  string(MD5 id "${arg_NAME}")
  set_property(DIRECTORY APPEND PROPERTY _gpustack_tests ${id})
  set_property(DIRECTORY PROPERTY _gpustack_name_${id} "${arg_NAME}")
  set_property(DIRECTORY PROPERTY _gpustack_need_${id} "${need}")
endfunction()

function(_gpustack_test_on_gpus target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "GPUS;PERCENT;CAPABILITY" TEST_LIST)
  if(NOT TARGET "${target}")
    _gpustack_refuse_test("\"${target}\" is not a target")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    _gpustack_refuse_test("\"${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}\" is not expected here")
  elseif(NOT DEFINED arg_TEST_LIST)
    set(arg_TEST_LIST "${target}_TESTS")
  endif()
  _gpustack_provide_launcher()
  _gpustack_read_need()
  _gpustack_begin_test_list()
  set(property TEST_LAUNCHER)
  if(CMAKE_VERSION VERSION_LESS 3.29)
    set(property CROSSCOMPILING_EMULATOR)
  endif()
  get_property(words TARGET "${target}" PROPERTY ${property})
  _gpustack_test_key(key "${target}")
  set_property(
    TARGET "${target}"
    PROPERTY ${property} "${launcher}" --launch ${key} ${words}
  )
  _gpustack_quote(lists "${arg_TEST_LIST}")
  set_property(
    DIRECTORY
    APPEND_STRING
    PROPERTY _gpustack_discovered "_gpustack_give_gpus_to_lists(${key} ${need} ${lists})\n"
  )
  _gpustack_preset_test_lists("${arg_TEST_LIST}")
endfunction()

# CTest reads this before gtest_discover_tests() sets the lists. So a list that no call sets can be
# told from an empty one.
function(_gpustack_preset_test_lists lists)
  string(MD5 id "${lists}")
  _gpustack_home(home)
  set(file "${home}/tests/lists-${id}.cmake")
  set(code "")
  foreach(list IN LISTS lists)
    _gpustack_quote(list "${list}")
    string(APPEND code "set(${list} _gpustack_not_discovered)\n")
  endforeach()
  _gpustack_write_if_changed("${file}" "${code}")
  get_property(files DIRECTORY PROPERTY TEST_INCLUDE_FILES)
  list(PREPEND files "${file}")
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${files}")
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
  _gpustack_recall(test_directories)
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
