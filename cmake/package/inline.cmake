# Makes one file of CMake code from several, so that it can be copied alone.

# Sets `out` to the text of `file`, with each file that it includes from this tree in its place.
function(_gpustack_inline_includes out file)
  file(READ "${file}" code)
  cmake_path(GET file PARENT_PATH directory)
  while(code MATCHES "\ninclude\\(\"\\\${CMAKE_CURRENT_LIST_DIR}/([^\"]+)\"\\)")
    set(line "${CMAKE_MATCH_0}")
    _gpustack_inline_includes(included "${directory}/${CMAKE_MATCH_1}")
    string(REPLACE "${line}" "\n${included}" code "${code}")
  endwhile()
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

# A copy outlives its release, and must not redefine the commands of a later package. So its private
# names begin with `prefix`.
function(_gpustack_code_alone out file prefix)
  _gpustack_inline_includes(code "${file}")
  set(guard "\nif\\(NOT EXISTS \"\\\${CMAKE_CURRENT_LIST_DIR}[^\n]*(\n [^\n]*)*\nendif\\(\\)\n")
  string(REGEX REPLACE "${guard}" "" code "${code}")
  if(code MATCHES "CMAKE_CURRENT_(FUNCTION_)?LIST_DIR" OR NOT code MATCHES "\nfunction\\(")
    message(FATAL_ERROR "${file} cannot be made one file: write its includes as the others do.")
  endif()
  string(REPLACE "_gpustack_" "${prefix}" code "${code}")
  set(${out} "${code}" PARENT_SCOPE)
endfunction()
