# --- What a build tree keeps ---
#
# Each choice stands in the cache, as _GpuStack_kept_<key>_<field>. Beside what was chosen, it holds the
# user's inputs at that time, so that a later run can tell new inputs from a mere change of shell.
# Build trees store these names and hashes, and they are the same in every copy of a module.
#
#   state        found or absent
#   root, include, file, version, origin: what was chosen
#   paths        the directories that CMake's variables named
#   toolkit      the toolkit that they named, which takes its own libraries along when it is replaced
#   shell_roots  the directories that the environment's roots named, when last they were set
#   asks         a hash of the requirements; if it changes, the choice is checked against them
#   settings     a hash of the settings; if it changes, the choice is made again
#   shell        a hash of the environment; while the state is absent, of each one in which it was
_gpustack_set(kept fields "state;root;include;file;version;origin;paths;toolkit;shell_roots;asks;settings;shell")

function(_gpustack_forget_choices_if_asked)
  get_property(has_forgotten GLOBAL PROPERTY _GpuStack_has_forgotten)
  if(NOT GPUSTACK_REFRESH OR has_forgotten)
    return()
  endif()
  set_property(GLOBAL PROPERTY _GpuStack_has_forgotten TRUE)
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "^_GpuStack_kept_")
  foreach(name IN LISTS names)
    unset(${name} CACHE)
  endforeach()
  if(DEFINED CACHE{GPUSTACK_REFRESH})
    set_property(CACHE GPUSTACK_REFRESH PROPERTY VALUE OFF)
  endif()
endfunction()

# Sets `out` to a new record of a choice, with kept_<field> for what the cache has under `source_key`.
function(_gpustack_open_choice out key source_key)
  _gpustack_new_record(choice choice)
  _gpustack_get(kept fields)
  foreach(field IN LISTS fields)
    get_property(value CACHE _GpuStack_kept_${source_key}_${field} PROPERTY VALUE)
    _gpustack_set(${choice} kept_${field} "${value}")
  endforeach()
  _gpustack_save(${choice} key)
  set(${out} ${choice} PARENT_SCOPE)
endfunction()

function(_gpustack_write_choice choice)
  _gpustack_get(kept fields)
  _gpustack_get(${choice} key ${fields})
  foreach(field IN LISTS fields)
    set(_GpuStack_kept_${key}_${field} "${${field}}" CACHE INTERNAL "")
  endforeach()
endfunction()

function(_gpustack_note_chosen choice candidate)
  _gpustack_get(${candidate} root include library version origin)
  set(file "${library}")
  set(state found)
  _gpustack_save(${choice} state root include file version origin)
endfunction()

# Whether one of the `files` lies in one of the further arguments.
function(_gpustack_lies_in out files)
  set(${out} TRUE PARENT_SCOPE)
  foreach(directory IN LISTS ARGN)
    get_filename_component(real "${directory}" REALPATH)
    foreach(file IN LISTS files)
      cmake_path(IS_PREFIX directory "${file}" is_inside)
      cmake_path(IS_PREFIX real "${file}" is_really_inside)
      if(is_inside OR is_really_inside)
        return()
      endif()
    endforeach()
  endforeach()
  set(${out} FALSE PARENT_SCOPE)
endfunction()

# Adds the user's present inputs to a choice. `variables` and `environment` are the names that bear on
# this search alone. `asks` and `settings` are the caller's own part of those hashes.
function(
  _gpustack_read_inputs
  choice
  variables
  environment
  asks
  settings
)
  _gpustack_get(settings ignored find_roots outer_roots pythons torch_site)
  set(paths "")
  foreach(variable IN LISTS variables)
    if(${variable})
      _gpustack_read_paths(own ${variable})
      list(APPEND paths ${own})
      string(APPEND asks " ${variable}=${own}")
    endif()
  endforeach()
  set(common CMAKE_PREFIX_PATH CMAKE_INCLUDE_PATH CMAKE_LIBRARY_PATH NVHPC_ROOT)
  _gpustack_read_paths(own ${common} pythons torch_site)
  list(APPEND paths ${own})
  list(APPEND common "PATH;VIRTUAL_ENV;CONDA_PREFIX;CUDA_PATH;CUDA_HOME;CUDACXX;CUDAToolkit_ROOT")
  set(shell "")
  foreach(variable IN LISTS environment common)
    if(DEFINED ENV{${variable}})
      string(APPEND shell "${variable}=$ENV{${variable}}\n")
    endif()
  endforeach()
  list(FILTER environment INCLUDE REGEX "_ROOT(_DIR)?$")
  list(TRANSFORM environment REPLACE ".+" "ENV{\\0}")
  _gpustack_read_paths(shell_roots ${environment} outer_roots)
  string(APPEND settings " ${find_roots}")
  foreach(
    kind
    IN
    ITEMS PACKAGE_ROOT CMAKE CMAKE_ENVIRONMENT SYSTEM_ENVIRONMENT CMAKE_SYSTEM
  )
    _gpustack_is_searched(is_searched ${kind})
    if(NOT is_searched)
      string(APPEND settings " ${kind}")
    endif()
  endforeach()
  string(MD5 asks "${asks} ${ignored}")
  string(MD5 settings "${settings}")
  string(MD5 shell "${shell}")
  _gpustack_save(${choice} paths shell_roots asks settings shell)
  _gpustack_compare_inputs(${choice})
endfunction()

# The same for a library. The caller's own needs are in `asks`.
function(_gpustack_read_library_inputs choice name asks)
  _gpustack_get(${name} ROOT_VARIABLES HINT_VARIABLES)
  get_property(packages_choice GLOBAL PROPERTY _GpuStack_${name}_root)
  set(variables ${name}_ROOT ${ROOT_VARIABLES} ${HINT_VARIABLES})
  _gpustack_read_paths(toolkit GpuStack_CUDA_ROOT CMAKE_CUDA_COMPILER_TOOLKIT_ROOT CUDAToolkit_ROOT)
  _gpustack_save(${choice} toolkit)
  _gpustack_stated_cuda_major(major)
  set(is_static FALSE)
  if(${name}_STATIC)
    set(is_static TRUE)
  endif()
  _gpustack_read_inputs(
    ${choice} "${variables};${name}_LIBRARY;packages_choice" "${variables}" "${asks} ${is_static} ${toolkit}" "${major}"
  )
endfunction()

# Adds `has_new_inputs`, and `preferred`: the directories whose copies then come before the kept one.
# Empties `kept_state` if the user has withdrawn what led to it.
function(_gpustack_compare_inputs choice)
  _gpustack_get(${choice} paths toolkit shell_roots asks settings kept_paths kept_toolkit kept_shell_roots)
  _gpustack_get(${choice} kept_asks kept_settings kept_root kept_include kept_file)
  _gpustack_get(settings ignored)
  set(new_roots "${shell_roots}")
  list(REMOVE_ITEM new_roots "" ${kept_shell_roots})
  if(new_roots STREQUAL "")
    _gpustack_set(${choice} shell_roots "${kept_shell_roots}")
  endif()
  set(kept_inputs "${kept_paths} ${kept_asks} ${kept_settings}")
  if("${paths} ${asks} ${settings}${new_roots}" STREQUAL kept_inputs)
    return()
  endif()
  set(files ${kept_root} ${kept_include} ${kept_file})
  set(withdrawn "${kept_paths};${kept_toolkit}")
  list(REMOVE_ITEM withdrawn "" ${paths} ${toolkit})
  _gpustack_lies_in(is_withdrawn "${files}" ${withdrawn} ${ignored})
  _gpustack_lies_in(is_under_a_root "${files}" ${kept_shell_roots})
  if((is_withdrawn AND NOT is_under_a_root) OR NOT kept_settings MATCHES "^(${settings})?$")
    _gpustack_set(${choice} kept_state "")
  endif()
  # A root from the environment still outranks the prefixes once it is unset.
  if(is_under_a_root)
    set(paths "")
  endif()
  _gpustack_append(${choice} preferred ${new_roots} ${paths})
  _gpustack_set(${choice} has_new_inputs TRUE)
endfunction()
