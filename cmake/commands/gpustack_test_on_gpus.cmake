#[=======================================================================[.rst:
gpustack_test_on_gpus
---------------------

.. code-block:: cmake

  gpustack_test_on_gpus(<target> [GPUS <n>] [PERCENT <p>] [CAPABILITY <c>] [TEST_LIST <variable>...])

Makes a test as of ``gpustack_add_test()`` of each one that ``gtest_discover_tests()``
finds in the target. Call it before that command, in the same directory, and repeat
that command's ``TEST_LIST`` if it has one. Tests in the target's other lists need no GPU.
#]=======================================================================]

function(gpustack_test_on_gpus target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "GPUS;PERCENT;CAPABILITY" TEST_LIST)
  if(NOT TARGET "${target}")
    _gpustack_refuse_test("\"${target}\" is not a target")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    _gpustack_refuse_test("\"${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}\" is not expected here")
  elseif(NOT DEFINED arg_TEST_LIST)
    set(arg_TEST_LIST "${target}_TESTS")
  endif()
  _gpustack_provide_launcher(launcher)
  _gpustack_read_need(need "${launcher}" ${ARGN})
  _gpustack_begin_test_list()
  set(property TEST_LAUNCHER)
  if(CMAKE_VERSION VERSION_LESS 3.29)
    set(property CROSSCOMPILING_EMULATOR)
  endif()
  get_property(words TARGET "${target}" PROPERTY ${property})
  _gpustack_test_key(key "${target}")
  set_property(TARGET "${target}" PROPERTY ${property} "${launcher};--launch;${key}" ${words})
  _gpustack_quote(lists "${arg_TEST_LIST}")
  set(code "_gpustack_give_gpus_to_lists(${key} ${need} ${lists})\n")
  set_property(DIRECTORY APPEND_STRING PROPERTY _gpustack_discovered "${code}")

  # CTest reads this before gtest_discover_tests() sets the lists. So a list that no call sets can be
  # told from an empty one.
  string(MD5 id "${arg_TEST_LIST}")
  _gpustack_home(home)
  set(code "")
  foreach(list IN LISTS arg_TEST_LIST)
    _gpustack_quote(list "${list}")
    string(APPEND code "set(${list} _gpustack_not_discovered)\n")
  endforeach()
  _gpustack_write_if_changed("${home}/tests/lists-${id}.cmake" "${code}")
  get_property(files DIRECTORY PROPERTY TEST_INCLUDE_FILES)
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${home}/tests/lists-${id}.cmake" ${files})
endfunction()
