macro(need_pip)
  need_program(PYTHON python3)
  execute_process(
    COMMAND "${PYTHON}" -m pip --version
    RESULT_VARIABLE lacks_pip
    OUTPUT_QUIET
    ERROR_QUIET
  )
  if(lacks_pip)
    skip("python3 has no pip")
  endif()
endmacro()
