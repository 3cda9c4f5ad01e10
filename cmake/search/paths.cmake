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
      # A prefix of links only repeats what was chosen.
      if(NOT _path MATCHES "^$|(^|-)NOTFOUND$|/gpustack-prefix-[0-9]+(/|$)")
        get_filename_component(_path "${_path}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
        if(_path MATCHES "[][]")
          _gpustack_listable(_path "${_path}")
        endif()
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

# Shows `text` under --debug-find or CMAKE_FIND_DEBUG_MODE. CMake does not tell a script of that
# flag, but it does print the documentation of each of its own searches.
function(_gpustack_show_when_debugging text)
  string(REPLACE "\n" "\n    " text "${text}")
  find_file(_gpustack_search NAMES "see below" DOC "${text}" NO_DEFAULT_PATH)
  unset(_gpustack_search CACHE)
endfunction()
