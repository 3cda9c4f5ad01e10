# Files in the build tree.

function(_gpustack_write_if_changed file content)
  set(old "")
  if(EXISTS "${file}")
    file(READ "${file}" old)
  endif()
  if(NOT old STREQUAL content)
    file(WRITE "${file}" "${content}")
  endif()
endfunction()

# Removes from `directory` what an earlier run left there: all except these names.
# Further arguments are patterns for files in its subdirectories.
function(_gpustack_keep_only directory names)
  _gpustack_match(files "${directory}" "*" ${ARGN})
  foreach(file IN LISTS files)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${directory}" OUTPUT_VARIABLE name)
    if(NOT name IN_LIST names AND NOT IS_DIRECTORY "${file}")
      file(REMOVE "${file}")
    endif()
  endforeach()
endfunction()
