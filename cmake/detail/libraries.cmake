# Reads the search, and the data of every library.

include("${CMAKE_CURRENT_LIST_DIR}/../search/search.cmake")

function(_gpustack_read_all_libraries)
  _gpustack_match(files "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../libraries" "*.cmake")
  list(SORT files)
  # A find module of this tree may have declared one already.
  set_property(GLOBAL PROPERTY _gpustack_libraries "")
  foreach(file IN LISTS files)
    include("${file}")
  endforeach()
endfunction()

_gpustack_read_all_libraries()
