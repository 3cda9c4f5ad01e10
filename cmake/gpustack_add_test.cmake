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
  _gpustack_load(detail/tests)
  # A list would lose empty arguments and split others, so the call names each one as ${ARGVn}.
  set(keyword "")
  set(command "")
  set(options "")
  foreach(name NAME GPUS PERCENT CAPABILITY)
    unset(arg_${name})
  endforeach()
  set(i 0)
  while(i LESS ARGC)
    if(ARGV${i} MATCHES "^(NAME|COMMAND|GPUS|PERCENT|CAPABILITY)$")
      set(keyword "${ARGV${i}}")
      set(arg_${keyword} "")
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
    elseif(keyword)
      set(arg_${keyword} "${ARGV${i}}")
      set(keyword "")
    else()
      _gpustack_refuse_test("\"${ARGV${i}}\" is not expected here")
    endif()
    math(EXPR i "${i} + 1")
  endwhile()
  if(NOT command OR "${arg_NAME}" MATCHES "^$")
    _gpustack_refuse_test("it needs a NAME and a COMMAND")
  endif()

  set(policy OLD)
  if(POLICY CMP0158)
    cmake_policy(GET CMP0158 policy)
  endif()
  _gpustack_prepare_test("${policy}")
  _gpustack_test_key(key "")
  cmake_language(
    EVAL CODE
      "add_test(NAME \"\${arg_NAME}\" COMMAND \"\${launcher}\" --launch-under ${key} \"\${words_before}\" ${command} ${options})"
  )
  _gpustack_note_test()
endfunction()
