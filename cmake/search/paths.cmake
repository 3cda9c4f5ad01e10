# --- Paths, and CMake's settings for searches ---

# The directories in variables, or in environment variables written as ENV{NAME}; each once.
function(_gpustack_read_paths out)
  set(_paths "")
  foreach(_name IN LISTS ARGN)
    if(NOT DEFINED ${_name})
      continue()
    elseif(_name MATCHES "^ENV{(.*)}$")
      set(_value "$ENV{${CMAKE_MATCH_1}}")
      if(NOT IS_DIRECTORY "${_value}") # Or else its colon is a part of its name.
        cmake_path(CONVERT "${_value}" TO_CMAKE_PATH_LIST _value)
      endif()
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

function(_gpustack_is_readable out path)
  # Before IS_READABLE, that is what EXISTS meant.
  set(test IS_READABLE)
  if(CMAKE_VERSION VERSION_LESS 3.29)
    set(test EXISTS)
  endif()
  set(${out} FALSE PARENT_SCOPE)
  if(${test} "${path}")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Sets `out` to what, on the way to `place` or to the library's files in it, is listed by its directory
# but may not be read. Empty if there is nothing such.
function(_gpustack_denied_at out place)
  set(site "lib/python*/site-packages")
  _gpustack_match(suspects "${place}" include* lib* "lib/python*" "${site}*" "${site}/nvidi[a]" "${site}/*/*${lib_STEM}*" "${site}/*/*${lib_STEM}*/*"
    "${site}/*/*${lib_STEM}*/*/*" "*${lib_STEM}*" "*/*${lib_STEM}*" "*/*/*${lib_STEM}*" "include/${lib_HEADER}*"
  )
  while(place MATCHES "^(.*)/([^/]+)$")
    set(parent "${CMAKE_MATCH_1}")
    _gpustack_match(listed "${parent}" "*")
    if(place IN_LIST listed AND NOT IS_DIRECTORY "${place}/.")
      list(PREPEND suspects "${place}")
    elseif(place IN_LIST listed)
      list(APPEND suspects "${place}")
      break()
    endif()
    set(place "${parent}")
  endwhile()
  set(${out} "" PARENT_SCOPE)
  foreach(suspect IN LISTS suspects)
    _gpustack_is_readable(is_readable "${suspect}")
    if(NOT is_readable AND NOT IS_SYMLINK "${suspect}")
      set(${out} "${suspect}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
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
