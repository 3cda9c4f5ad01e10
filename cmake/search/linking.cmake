# --- Linking ---

# The toolkit's libraries of these names, static where it has them so. Absent ones are left out.
function(_gpustack_toolkit_archives out beside)
  set(directories "")
  foreach(root IN LISTS toolkits other_toolkits)
    if(NOT directories) # Never mix two toolkits.
      _gpustack_bases_of(bases "${root}")
      _gpustack_directories_of_bases(directories ${bases})
    endif()
  endforeach()
  set(files "")
  foreach(name IN LISTS ARGN)
    set(file "")
    foreach(pattern IN ITEMS "lib${name}_static.a" "lib${name}.a" "lib${name}.so" "lib${name}.so.*")
      if(file STREQUAL "")
        _gpustack_first_match(file "${directories};${beside}" "${pattern}")
      endif()
    endforeach()
    list(APPEND files ${file})
  endforeach()
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# All that a program must link for a static `library`, in order. `runtime` is the CUDA runtime's
# link item, or empty to take the toolkit's static one.
function(_gpustack_static_items out library version runtime)
  string(REGEX MATCH "^[0-9]+" major "${version}")
  cmake_path(GET library PARENT_PATH directory)
  set(items "${library}")
  set(needs "${lib_STATIC_NEEDS}")
  set(system "stdc++;m;pthread;dl;rt")
  _gpustack_run_hook(static_items)
  if(runtime STREQUAL "")
    list(APPEND needs cudart)
  endif()
  _gpustack_toolkit_archives(needed_files "${directory}" ${needs})
  list(FILTER needed_files EXCLUDE REGEX "builtins\\.so") # NVRTC opens that itself.
  if(WIN32)
    set(system "")
  endif()
  list(APPEND items ${needed_files} ${runtime} ${system})
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# Imports a shared library. `dll` is empty except on Windows. Further arguments go to add_library().
function(_gpustack_add_shared_target target library dll)
  if(WIN32 AND dll STREQUAL "")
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

# A build that finds either file changed or gone configures again.
function(_gpustack_reconfigure_on include library)
  _gpustack_match(files "${include}" ${lib_VERSION_HEADERS})
  if(EXISTS "${library}")
    list(APPEND files "${library}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()
