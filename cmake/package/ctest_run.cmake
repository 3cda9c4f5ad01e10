# CTest reads a copy of this as it starts. It finds the GPUs, and gives the tests their properties.
if(COMMAND _gpustack_find_gpus)
  return()
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.20...4.4)

# Runs the launcher with these arguments. If it cannot run, neither can the GPU tests, and they fail
# on their own. The other tests must still run.
function(_gpustack_ask_launcher out)
  set(launcher "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gpustack-launcher")
  set(words "")
  math(EXPR last "${ARGC} - 1")
  foreach(i RANGE 1 ${last})
    string(APPEND words " \"\${ARGV${i}}\"")
  endforeach()
  cmake_language(
    EVAL CODE
      "execute_process(COMMAND \"\${launcher}\" ${words} OUTPUT_VARIABLE output RESULT_VARIABLE result)"
  )
  get_property(has_warned GLOBAL PROPERTY _gpustack_has_warned)
  if(NOT result EQUAL 0 AND NOT has_warned)
    set_property(GLOBAL PROPERTY _gpustack_has_warned TRUE)
    message(
      WARNING
      " GpuStack cannot run ${launcher} (${result}), so the GPU tests fail.\n"
      " Copy the whole build tree with its permissions, to a machine with the builder's kind of CPU."
    )
  endif()
  set(${out} "${output}" PARENT_SCOPE)
endfunction()

# Sets `out` to the resource file of the user or the project, as far as a script can see it.
function(_gpustack_users_resource_file out directory)
  set(file "${CTEST_RESOURCE_SPEC_FILE}")
  if(EXISTS /proc/self/cmdline)
    file(STRINGS /proc/self/cmdline words ENCODING UTF-8)
    if(words MATCHES ";--resource-spec-file[;=]([^;]+)")
      set(file "${CMAKE_MATCH_1}")
    endif()
  endif()
  # A relative name starts where CTest did, which is `directory` or one above it.
  while(NOT file STREQUAL "" AND NOT IS_ABSOLUTE "${file}" AND directory MATCHES "^(.*)/")
    if(EXISTS "${directory}/${file}")
      set(file "${directory}/${file}")
    endif()
    set(directory "${CMAKE_MATCH_1}")
  endwhile()
  set(${out} "${file}" PARENT_SCOPE)
endfunction()

# Remembers the file's GPUs, each as id:slots. If it is malformed, CTest will say so.
function(_gpustack_read_resource_file file)
  file(READ "${file}" json)
  set(listed "")
  string(JSON count ERROR_VARIABLE error LENGTH "${json}" local 0 gpus)
  set(i 0)
  while(i LESS count)
    set(gpu "local;0;gpus;${i}")
    string(JSON id ERROR_VARIABLE error GET "${json}" ${gpu} id)
    string(JSON slots ERROR_VARIABLE error GET "${json}" ${gpu} slots)
    if(error)
      set(slots 1)
    endif()
    list(APPEND listed "${id}:${slots}")
    math(EXPR i "${i} + 1")
  endwhile()
  set_property(GLOBAL PROPERTY _gpustack_listed "${listed};")
endfunction()

# Remembers whether the tests of a directory rule out a resource file of GpuStack's: CTest refuses
# any beside a generated one, and does not run a test whose type of resource the file lacks.
function(_gpustack_read_test_directory place)
  set(file "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${place}/CTestTestfile.cmake")
  if(NOT EXISTS "${file}")
    return()
  endif()
  file(READ "${file}" code)
  if(code MATCHES " \"?GENERATED_RESOURCE_SPEC_FILE\"? ")
    set_property(GLOBAL PROPERTY _gpustack_generates_resources TRUE)
  endif()
  string(REGEX REPLACE "([[\",;])gpus:" "\\1" code "${code}")
  if(code MATCHES " \"?RESOURCE_GROUPS\"? [^ ]*:")
    set_property(GLOBAL PROPERTY _gpustack_has_other_resources TRUE)
  endif()
endfunction()

function(_gpustack_find_gpus timeout directory)
  get_property(is_done GLOBAL PROPERTY _gpustack_gpus SET)
  if(NOT is_done)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tree.cmake")
    _gpustack_ask_launcher(pool --find-gpus "${timeout}")
    set_property(GLOBAL PROPERTY _gpustack_gpus "${pool}")
    _gpustack_users_resource_file(file "${directory}")
    if(EXISTS "${file}")
      _gpustack_read_resource_file("${file}")
    endif()
  endif()
endfunction()

# Sets `out` to whether CTest can share out the `count` GPUs, and `out_file` to GpuStack's resource
# file if CTest needs one for that.
function(_gpustack_provide_resources out out_file count)
  get_property(listed GLOBAL PROPERTY _gpustack_listed)
  get_property(is_generated GLOBAL PROPERTY _gpustack_generates_resources)
  get_property(has_others GLOBAL PROPERTY _gpustack_has_other_resources)
  set(${out} FALSE PARENT_SCOPE)
  set(${out_file} "" PARENT_SCOPE)
  if(listed)
    set(${out} TRUE PARENT_SCOPE)
  elseif(NOT is_generated AND NOT has_others)
    set(file "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${count}-gpus.json")
    get_property(result GLOBAL PROPERTY _gpustack_written)
    if("${result}" STREQUAL "")
      execute_process(
        COMMAND
          "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gpustack-launcher" --write-resources "${file}"
          ${count}
        RESULT_VARIABLE result
      )
      set_property(GLOBAL PROPERTY _gpustack_written "${result}")
    endif()
    if(result EQUAL 0)
      set(${out} TRUE PARENT_SCOPE)
      set(${out_file} "${file}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Sets `out` to code that sets `groups`, `plan`, `sign` and `visible` for a test with this need.
function(_gpustack_plan_test out gpus percent capability)
  set(name "_gpustack_plan ${gpus} ${percent} ${capability}")
  get_property(code GLOBAL PROPERTY "${name}")
  if(NOT code)
    get_property(pool GLOBAL PROPERTY _gpustack_gpus)
    get_property(listed GLOBAL PROPERTY _gpustack_listed)
    if(NOT "${pool}" STREQUAL "" AND listed)
      _gpustack_ask_launcher(code --plan-test "${pool}" ${gpus} ${percent} "${capability}" "${listed}")
    elseif(NOT "${pool}" STREQUAL "")
      _gpustack_ask_launcher(code --plan-test "${pool}" ${gpus} ${percent} "${capability}")
    endif()
    if(NOT code)
      set(code "set(groups \"\")\nset(plan \"fault=the launcher did not run\")\nset(sign FAILED)")
    endif()
    set_property(GLOBAL PROPERTY "${name}" "${code}")
  endif()
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

# Only the launcher will run, and the test's own properties must not make a pass of that. Where they
# must stay as they are, the launcher skips by its words and fails by a crash.
function(_gpustack_hold_back test sign keeps_properties)
  if(keeps_properties)
    set_tests_properties(
      "${test}"
      PROPERTIES
        ENVIRONMENT _GPUSTACK_TEST_MUST_CRASH=1
        SKIP_REGULAR_EXPRESSION "GpuStack did not start this test"
    )
  else()
    set_tests_properties(
      "${test}"
      PROPERTIES SKIP_RETURN_CODE 77 WILL_FAIL FALSE FAIL_REGULAR_EXPRESSION "${sign}"
    )
  endif()
endfunction()

# CTest adds these values to a test's own, where a property is a list. It gives them to every test of
# that name, in any directory.
# gersemi: off
function(_gpustack_give_gpus key gpus percent capability keeps_properties test)
  # gersemi: on
  _gpustack_plan_test(code ${gpus} ${percent} "${capability}")
  cmake_language(EVAL CODE "${code}")
  set_tests_properties("${test}" PROPERTIES LABELS gpu ENVIRONMENT "_GPUSTACK_TEST_${key}=${plan}")
  string(MD5 id "${test}")
  if(groups STREQUAL "")
    get_property(is_shared GLOBAL PROPERTY _gpustack_is_shared_${id})
    if(is_shared)
      set(keeps_properties TRUE)
    endif()
    _gpustack_hold_back("${test}" "${sign}" ${keeps_properties})
    return()
  endif()

  _gpustack_provide_resources(can_share file ${visible})
  # The groups of two tests with one name would add up.
  get_property(has_groups GLOBAL PROPERTY _gpustack_has_groups_${id})
  if(has_groups OR NOT can_share)
    set_tests_properties("${test}" PROPERTIES RUN_SERIAL TRUE ENVIRONMENT _GPUSTACK_TEST_IS_ALONE=1)
    return()
  endif()
  set_property(GLOBAL PROPERTY _gpustack_has_groups_${id} TRUE)
  set_tests_properties("${test}" PROPERTIES RESOURCE_GROUPS "${groups}")
  if("${CTEST_RESOURCE_SPEC_FILE}" STREQUAL "")
    set(CTEST_RESOURCE_SPEC_FILE "${file}" PARENT_SCOPE)
  endif()
endfunction()

# The lists are variables of the project's, which a plain name here could hide.
# gersemi: off
function(_gpustack_give_gpus_to_lists _key _gpus _percent _capability _lists)
  # gersemi: on
  if(NOT "$ENV{_GPUSTACK_TEST_${_key}}" MATCHES lacks_list)
    set(ENV{_GPUSTACK_TEST_${_key}} unlisted=1) # For a test that the lists lack.
  endif()
  foreach(_test IN LISTS ${_lists})
    if(_test STREQUAL "_gpustack_not_discovered")
      set(ENV{_GPUSTACK_TEST_${_key}} "unlisted=1\nlacks_list=1")
    else()
      # Another program may have a test of this name, and no list tells.
      _gpustack_give_gpus(${_key} ${_gpus} ${_percent} "${_capability}" TRUE "${_test}")
    endif()
  endforeach()
  set(CTEST_RESOURCE_SPEC_FILE "${CTEST_RESOURCE_SPEC_FILE}" PARENT_SCOPE)
endfunction()

# A test in a list that is not for GPUs is a host test. Only the project knows those lists' names, but
# CTest has few other variables, and ignores a value that is no test's name.
function(_gpustack_mark_listed_tests)
  get_cmake_property(_variables VARIABLES)
  list(FILTER _variables EXCLUDE REGEX "^(CMAKE_|CTEST_|ARG[CNV])")
  foreach(_variable IN LISTS _variables)
    foreach(_test IN LISTS ${_variable})
      set_tests_properties("${_test}" PROPERTIES ENVIRONMENT _GPUSTACK_TEST_IS_IN_A_LIST=1)
    endforeach()
  endforeach()
endfunction()

cmake_policy(POP)
