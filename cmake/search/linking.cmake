# --- Linking ---

# Imports a shared library. `dll` is empty except on Windows. Further arguments go to add_library().
function(_gpustack_add_shared_target target library dll)
  if(TARGET ${target})
    # It is only pointed at these files.
  elseif(WIN32 AND dll STREQUAL "")
    add_library(${target} UNKNOWN IMPORTED ${ARGN})
  else()
    add_library(${target} SHARED IMPORTED ${ARGN})
  endif()
  if(dll STREQUAL "")
    set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION "${library}")
  else()
    set_target_properties(
      ${target}
      PROPERTIES IMPORTED_LOCATION "${dll}" IMPORTED_IMPLIB "${library}"
    )
  endif()
endfunction()

# A build that finds the candidate's files changed or gone configures again.
function(_gpustack_reconfigure_on name candidate)
  _gpustack_get(${name} VERSION_HEADERS)
  _gpustack_get(${candidate} include library)
  _gpustack_match(files "${include}" ${VERSION_HEADERS})
  if(EXISTS "${library}")
    list(APPEND files "${library}")
  endif()
  list(FILTER files EXCLUDE REGEX "\"") # Makefile.cmake would hold it unescaped.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()

# All that a program must link for the static candidate, in order. `runtime` is the CUDA runtime's
# link item, or empty to take the toolkit's static one.
function(_gpustack_static_items out name candidate runtime)
  _gpustack_get(${name} STATIC_NEEDS toolkits other_toolkits)
  _gpustack_get(${candidate} library)
  set(items "${library}")
  set(system "")
  _gpustack_run_hook(${name} static_items items STATIC_NEEDS system ${candidate})
  if(runtime STREQUAL "")
    list(APPEND STATIC_NEEDS cudart)
  endif()
  set(directories "")
  foreach(root IN LISTS toolkits other_toolkits)
    if(NOT directories) # Never mix two toolkits.
      _gpustack_bases_of(bases ${name} "${root}")
      _gpustack_directories_of_bases(directories ${name} ${bases})
    endif()
  endforeach()
  cmake_path(GET library PARENT_PATH beside)
  # The toolkit's libraries are static where it has them so. Absent ones are left out.
  foreach(stem IN LISTS STATIC_NEEDS)
    set(file "")
    foreach(pattern IN ITEMS "lib${stem}_static.a" "lib${stem}.a" "lib${stem}.so" "lib${stem}.so.*")
      if(file STREQUAL "")
        _gpustack_first_match(file "${directories};${beside}" "${pattern}")
      endif()
    endforeach()
    list(APPEND items ${file})
  endforeach()
  list(FILTER items EXCLUDE REGEX "builtins\\.so") # NVRTC opens that itself.
  list(APPEND items ${runtime})
  if(NOT WIN32)
    list(APPEND items ${system} "stdc++;m;pthread;dl;rt")
  endif()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()
