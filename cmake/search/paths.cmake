# --- Paths, and CMake's settings for searches ---

# The directories in variables, or in environment variables written as ENV{NAME}; each once.
function(_gpustack_read_paths out)
  set(_paths "")
  foreach(_name IN LISTS ARGN)
    if(NOT DEFINED ${_name})
      continue()
    elseif(_name MATCHES "^ENV{(.*)}$")
      cmake_path(CONVERT "$ENV{${CMAKE_MATCH_1}}" TO_CMAKE_PATH_LIST _value)
    else()
      set(_value "${${_name}}")
    endif()
    string(REPLACE "\\" "/" _value "${_value}")
    foreach(_path IN LISTS _value)
      string(STRIP "${_path}" _path)
      string(REGEX REPLACE "^\"(.*)\"$" "\\1" _path "${_path}")
      if(NOT _path MATCHES "^$|(^|-)NOTFOUND$")
        get_filename_component(_path "${_path}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
        list(APPEND _paths "${_path}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES _paths)
  set(${out} "${_paths}" PARENT_SCOPE)
endfunction()

# What exists below `directory` for each pattern in turn, highest numbers first. The directory's own
# name may hold wildcard characters.
function(_gpustack_match out directory)
  set(all "")
  foreach(pattern IN LISTS ARGN)
    if(pattern STREQUAL ".")
      list(APPEND all "${directory}")
    elseif(pattern MATCHES "[*[]")
      string(REGEX REPLACE "([[*?])" "[\\1]" literal "${directory}")
      file(GLOB matches "${literal}/${pattern}")
      list(SORT matches COMPARE NATURAL ORDER DESCENDING)
      list(APPEND all ${matches})
    elseif(EXISTS "${directory}/${pattern}")
      list(APPEND all "${directory}/${pattern}")
    endif()
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# Whether CMAKE_FIND_USE_<what>_PATH allows that kind of place.
function(_gpustack_is_searched out what)
  if(DEFINED CMAKE_FIND_USE_${what}_PATH AND NOT CMAKE_FIND_USE_${what}_PATH)
    set(${out} FALSE PARENT_SCOPE)
  else()
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Sets `ignored` and `find_roots`, which the functions below read.
macro(_gpustack_read_find_settings)
  _gpustack_read_paths(
    ignored CMAKE_IGNORE_PATH CMAKE_SYSTEM_IGNORE_PATH CMAKE_IGNORE_PREFIX_PATH CMAKE_SYSTEM_IGNORE_PREFIX_PATH
  )
  _gpustack_read_paths(
    find_roots CMAKE_FIND_ROOT_PATH CMAKE_SYSROOT CMAKE_SYSROOT_COMPILE CMAKE_SYSROOT_LINK
  )
endmacro()

# Applies the find roots and the ignore lists as find_library() would.
function(_gpustack_apply_find_settings out)
  set(paths "")
  if(NOT CMAKE_FIND_ROOT_PATH_MODE_LIBRARY STREQUAL "NEVER")
    foreach(root IN LISTS find_roots)
      foreach(path IN LISTS ARGN)
        cmake_path(IS_PREFIX root "${path}" inside)
        if(NOT inside)
          cmake_path(GET path RELATIVE_PART path)
          cmake_path(APPEND root "${path}" OUTPUT_VARIABLE path)
        endif()
        list(APPEND paths "${path}")
      endforeach()
    endforeach()
  endif()
  if(find_roots STREQUAL "" OR NOT CMAKE_FIND_ROOT_PATH_MODE_LIBRARY STREQUAL "ONLY")
    list(APPEND paths ${ARGN})
  endif()
  list(REMOVE_ITEM paths "" ${ignored})
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

# Shows `text` under --debug-find or CMAKE_FIND_DEBUG_MODE. CMake does not tell a script of that
# flag, but it does print the documentation of each of its own searches.
function(_gpustack_show_when_debugging text)
  string(REPLACE "\n" "\n    " text "${text}")
  find_file(_gpustack_search NAMES "see below" DOC "${text}" NO_DEFAULT_PATH)
  unset(_gpustack_search CACHE)
endfunction()
