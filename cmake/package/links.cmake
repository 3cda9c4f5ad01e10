# Directories of links in the build tree, for where the linker or the loader would miss the chosen files.

# Makes `directory` hold just these links. `names` and `paths` are lists of one length.
function(_gpustack_write_links directory names paths)
  file(MAKE_DIRECTORY "${directory}")
  foreach(name path IN ZIP_LISTS names paths)
    file(CREATE_LINK "${path}" "${directory}/${name}" SYMBOLIC COPY_ON_ERROR)
  endforeach()
  _gpustack_keep_only("${directory}" "${names}")
endfunction()

# Where the probe's `pick` says that the RUNPATH would not lead to a library's files, gives programs a
# directory with just those.
function(_gpustack_link_library name pick)
  _gpustack_get(${pick} number links soname runtime_names runtime_paths)
  _gpustack_get(found_${name} target)
  string(TOLOWER "${name}" lower)
  _gpustack_home(home)
  set(directory "${home}/${lower}/lib")
  if(NOT number)
    return()
  elseif(links STREQUAL "")
    _gpustack_keep_only("${directory}" "")
    return()
  endif()
  _gpustack_write_links("${directory}" "${runtime_names}" "${runtime_paths}")
  if(links STREQUAL "only")
    set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION "${directory}/${soname}")
  else()
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_DIRECTORIES "${directory}")
  endif()
endfunction()

# The linker splits a run path at a comma and the loader at a colon, so where the build directory has
# either, the run paths into it are made relative.
function(_gpustack_keep_run_paths_whole targets)
  if(CMAKE_BINARY_DIR MATCHES "..[,:]")
    set_property(TARGET ${targets} PROPERTY BUILD_RPATH_USE_ORIGIN TRUE)
  endif()
endfunction()

# Sets `out` to a path of `file` that is safe in a run path and in an install script, which CMake
# writes without escaping.
function(_gpustack_plain_path out file)
  cmake_path(GET file PARENT_PATH directory)
  cmake_path(GET file FILENAME name)
  if(directory MATCHES "[\"$,]|..:")
    _gpustack_link_to_directory(directory "${directory}")
  endif()
  set(${out} "${directory}/${name}" PARENT_SCOPE)
endfunction()

# The link items that make a target load these files although it calls nothing in them.
function(_gpustack_always_linked out)
  set(items "")
  foreach(file IN LISTS ARGN)
    _gpustack_plain_path(file "${file}")
    list(APPEND items "${file}")
  endforeach()
  if(items)
    set(items -Wl,--push-state,--no-as-needed ${items} -Wl,--pop-state)
  endif()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# The linker looks for the driver when a program links a shared library that needs it. A builder may
# have only the stub, which lacks the name that is looked for. This is no run path.
function(_gpustack_show_the_linker_stubs answer targets)
  _gpustack_get(${answer} stub_names stub_paths)
  if(stub_names STREQUAL "" OR WIN32)
    return()
  endif()
  _gpustack_home(home)
  _gpustack_write_links("${home}/cuda/stubs" "${stub_names}" "${stub_paths}")
  set(option "$<HOST_LINK:LINKER:-rpath-link=${home}/cuda/stubs>")
  foreach(target IN LISTS targets)
    get_property(type TARGET "${target}" PROPERTY TYPE)
    if(type STREQUAL "EXECUTABLE")
      set_property(TARGET "${target}" APPEND PROPERTY LINK_OPTIONS "${option}")
    endif()
  endforeach()
endfunction()

# CMake gives no run path to the directories that nvcc searches by itself. And the linker looks for what
# cuBLAS needs in the other libraries' directories first, where conda may have an older copy.
function(_gpustack_lead_to_the_toolkit answer)
  _gpustack_get(${answer} toolkit_users library_dir)
  set(option "$<HOST_LINK:LINKER:-rpath-link=${library_dir}>")
  set_property(TARGET ${toolkit_users} APPEND PROPERTY BUILD_RPATH "${library_dir}")
  set_property(TARGET ${toolkit_users} APPEND PROPERTY LINK_OPTIONS "${option}")
endfunction()
