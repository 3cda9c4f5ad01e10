#[=======================================================================[.rst:
gpustack_add_test
-----------------

.. code-block:: cmake

  gpustack_add_test(NAME <name> COMMAND <command>... [GPUS <n>] [PERCENT <p>] [CAPABILITY <c>]
                    [WORKING_DIRECTORY <dir>] [CONFIGURATIONS <config>...] [COMMAND_EXPAND_LISTS])

Adds a test, as ``add_test()`` does, with the label ``gpu``. When CTest runs, the test
is given ``n`` GPUs (1) of at least that compute capability through
``CUDA_VISIBLE_DEVICES``, and counts as using ``p`` percent (100) of each. A capability
such as ``9.0a`` or ``10.0f`` takes only the GPUs that run such code.

A test that lacks its GPUs is skipped. It fails if the environment has
``GPUSTACK_REQUIRE_GPU=1``, or if the driver is broken.
#]=======================================================================]

# This runs under the project's policies, as its own add_test() would.
function(gpustack_add_test)
  # A list would lose empty arguments and split others, so the call names each one as ${ARGVn}.
  set(keyword "")
  set(command "")
  set(options "")
  set(name "")
  set(need "")
  set(i 0)
  while(i LESS ARGC)
    if(ARGV${i} MATCHES "^(NAME|COMMAND|GPUS|PERCENT|CAPABILITY)$")
      set(keyword "${ARGV${i}}")
      string(REGEX REPLACE "^(NAME|COMMAND)$" "" word "${keyword}")
      string(APPEND need " ${word}")
    elseif(ARGV${i} MATCHES "^(WORKING_DIRECTORY|CONFIGURATIONS|COMMAND_EXPAND_LISTS)$")
      set(keyword other)
      string(APPEND options " ${ARGV${i}}")
    elseif(keyword MATCHES "^other$")
      string(APPEND options " \"\${ARGV${i}}\"")
    elseif(keyword MATCHES "^COMMAND$")
      set(keyword arguments)
      set(program "${ARGV${i}}")
      set(command "\"\${program}\"")
    elseif(keyword MATCHES "^arguments$")
      string(APPEND command " \"\${ARGV${i}}\"")
    elseif(keyword MATCHES "^NAME$")
      set(name "${ARGV${i}}")
      set(keyword "")
    elseif(keyword)
      string(APPEND need " \"\${ARGV${i}}\"")
      set(keyword "")
    else()
      _gpustack_refuse_test("\"${ARGV${i}}\" is not expected here")
    endif()
    math(EXPR i "${i} + 1")
  endwhile()
  if(NOT command OR name MATCHES "^$")
    _gpustack_refuse_test("it needs a NAME and a COMMAND")
  endif()

  set(policy OLD)
  if(POLICY CMP0158)
    cmake_policy(GET CMP0158 policy)
  endif()
  _gpustack_provide_launcher(launcher)
  cmake_language(EVAL CODE "_gpustack_read_need(need \"\${launcher}\" ${need})")
  _gpustack_resolve_program(resolved "${program}" "${policy}")
  _gpustack_get(${resolved} program file words_before)
  _gpustack_test_key(key "")
  cmake_language(
    EVAL CODE
      "add_test(NAME \"\${name}\" COMMAND \"\${launcher}\" --launch-under ${key} \"\${words_before}\" ${command} ${options})"
  )
  _gpustack_note_test("${name}" "${file}" "${need}")
endfunction()

cmake_policy(VERSION 3.20...4.4)

# add_test() knows a target only as the first word of a command, so this does for `program` what it
# would. The record `out` has the `program` to run, its `file` if it is a target, and the `words_before` it.
function(_gpustack_resolve_program out program emulator_policy)
  set(file "")
  set(words "")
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
      set(words "$<TARGET_PROPERTY:${name},TEST_LAUNCHER>$<SEMICOLON>")
    endif()
    if(CMAKE_CROSSCOMPILING OR NOT emulator_policy STREQUAL "NEW")
      string(APPEND words "$<TARGET_PROPERTY:${name},CROSSCOMPILING_EMULATOR>")
    endif()
    set(words "$<${is_target}:$<GENEX_EVAL:${words}>>")
  endif()
  # COMMAND_EXPAND_LISTS must leave it one argument, and not an empty one.
  set(words_before "|$<JOIN:${words},|>")
  _gpustack_new_record(resolved program)
  _gpustack_save(${resolved} program file words_before)
  set(${out} ${resolved} PARENT_SCOPE)
endfunction()

function(_gpustack_note_test name file need)
  _gpustack_begin_test_list()
  set_property(TEST "${name}" PROPERTY LABELS gpu)
  set_property(TEST "${name}" PROPERTY REQUIRED_FILES "${file}")
  string(MD5 id "${name}")
  set_property(DIRECTORY APPEND PROPERTY _gpustack_tests ${id})
  set_property(DIRECTORY PROPERTY _gpustack_name_${id} "${name}")
  set_property(DIRECTORY PROPERTY _gpustack_need_${id} "${need}")
endfunction()
