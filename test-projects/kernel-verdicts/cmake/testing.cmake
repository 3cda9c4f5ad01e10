# What the test scripts share.

macro(skip reason)
  message(STATUS "skipped: ${reason}")
  return()
endmacro()

# Ends the test if `output`, of one of our programs, says that the CUDA runtime sees no GPU.
macro(need_gpu output)
  if(${output} MATCHES "no usable GPU[^\n]*")
    set(reason "${CMAKE_MATCH_0}")
    if("$ENV{GPUSTACK_REQUIRE_GPU}" STREQUAL "1")
      message(STATUS "FAILED, since GPUSTACK_REQUIRE_GPU=1: ${reason}")
      message(FATAL_ERROR "This test needs a GPU.")
    endif()
    skip("${reason}")
  endif()
endmacro()

# Fails unless the doctor, given `program` and the further arguments, foretells `outcomes`.
function(expect_foretold program code outcomes)
  execute_process(COMMAND "${DOCTOR}" --json ${ARGN} "${program}" OUTPUT_VARIABLE report)
  compare_launches(objection "${report}" "${outcomes}" "${code}" "${INTEGRATED}")
  if(objection STREQUAL "")
    message(STATUS "ok: of ${code}, the doctor foretold ${outcomes}")
  else()
    execute_process(COMMAND "${DOCTOR}" ${ARGN} "${program}")
    message(STATUS "FAILED: ${objection}")
    message(SEND_ERROR "The doctor was wrong about ${program}")
  endif()
endfunction()
