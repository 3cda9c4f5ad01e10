# Reads the search, and the data of every library.

include("${CMAKE_CURRENT_LIST_DIR}/../search/search.cmake")

function(_gpustack_read_all_libraries)
  _gpustack_listable(directory "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../libraries")
  _gpustack_match(files "${directory}" "*.cmake")
  list(SORT files)
  # A find module of this tree may declare one too, before or after.
  _gpustack_set(libraries declared "")
  foreach(file IN LISTS files)
    include("${file}")
  endforeach()
  _gpustack_get(libraries declared)
  _gpustack_set(package libraries "${declared}")
endfunction()

_gpustack_read_all_libraries()
