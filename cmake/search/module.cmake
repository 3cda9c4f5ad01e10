# --- The body of a find module ---

include("${CMAKE_CURRENT_LIST_DIR}/without_probe.cmake")

# A target that stands for other link items, unless the project already has one of that name.
# Not an ALIAS, since other packages set properties on targets that they take to be their own.
function(_gpustack_module_group target include)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED)
    set_target_properties(
      ${target}
      PROPERTIES INTERFACE_LINK_LIBRARIES "${ARGN}" INTERFACE_INCLUDE_DIRECTORIES "${include}"
    )
  endif()
endfunction()

# Imports the candidate's shared library `file`, called `stem` in file names. It links the further
# arguments.
function(
  _gpustack_module_library
  target
  name
  candidate
  stem
  file
)
  if(NOT TARGET ${target})
    _gpustack_get(${candidate} include major)
    _gpustack_dll_of(dll ${name} "${file}" ${stem} "${major}")
    _gpustack_add_shared_target(${target} "${file}" "${dll}")
    set_target_properties(
      ${target}
      PROPERTIES INTERFACE_LINK_LIBRARIES "${ARGN}" INTERFACE_INCLUDE_DIRECTORIES "${include}"
    )
  endif()
endfunction()

# `link_items` is empty if the candidate has only headers or runtimes.
function(_gpustack_module_targets name candidate link_items)
  _gpustack_get(${name} STEM TARGETS RUNTIMES PART_ORDER)
  _gpustack_get(${candidate} include library components component_stems component_files parts part_files)
  _gpustack_module_group(${name}::headers "${include}")
  list(POP_FRONT TARGETS main)
  foreach(component stem file IN ZIP_LISTS components component_stems component_files)
    # A runtime takes the library's place, and must not be linked together with it.
    set(needs ${main})
    if("${component} ${stem}" IN_LIST RUNTIMES OR link_items STREQUAL "")
      set(needs "")
    endif()
    _gpustack_module_library(${name}::${component} ${name} ${candidate} ${stem} "${file}" ${needs})
  endforeach()
  if(link_items STREQUAL "")
    return()
  endif()

  _gpustack_is_static(is_static "${library}")
  if(is_static)
    _gpustack_module_group(${main} "${include}" ${link_items})
  else()
    _gpustack_module_library(${main} ${name} ${candidate} ${STEM} "${library}")
  endif()
  foreach(alias IN LISTS TARGETS)
    _gpustack_module_group(${alias} "${include}" ${main})
  endforeach()
  set(all ${main})
  foreach(part file IN ZIP_LISTS parts part_files)
    if(is_static)
      # The archives work only together, and must be linked once.
      _gpustack_module_group(${main}_${part} "${include}" ${main})
    else()
      _gpustack_module_library(${main}_${part} ${name} ${candidate} ${STEM}_${part} "${file}")
      list(APPEND all ${main}_${part})
    endif()
  endforeach()
  if(PART_ORDER)
    _gpustack_module_group(${main}_all "${include}" ${all})
  endif()
  _gpustack_run_hook(${name} module_targets ${candidate})
endfunction()

# Sets `out` to why the candidate does not answer this call, or to nothing.
function(_gpustack_module_objection out name candidate only_headers)
  _gpustack_get(${name} HEADER COMPONENTS RUNTIMES)
  _gpustack_get(${candidate} include library version major unverified problem components)
  if(only_headers AND NOT version STREQUAL "")
    set(problem "")
    set(library "${include}/${HEADER}")
    set(unverified "")
  elseif(NOT problem STREQUAL "")
    set(${out} "${problem}" PARENT_SCOPE)
    return()
  endif()
  find_package_check_version("${version}" suits HANDLE_VERSION_RANGE)
  find_package_check_version("${major}.0.0" any_minor_suits HANDLE_VERSION_RANGE)
  set(lacking "")
  foreach(row IN LISTS COMPONENTS RUNTIMES)
    string(REPLACE " " ";" row "${row}")
    list(POP_FRONT row component stem)
    if(${name}_FIND_REQUIRED_${component} AND NOT component IN_LIST components)
      list(APPEND lacking ${stem})
    endif()
  endforeach()
  if(NOT suits)
    set(problem "${library} is version ${version}, which is not what was asked for")
  elseif(unverified AND NOT any_minor_suits)
    set(
      problem
      "${library} lies apart from ${include}/${HEADER} and may be older than its ${version}"
    )
    string(
      APPEND problem
      ": if they do belong together, set both ${name}_INCLUDE_DIR and ${name}_LIBRARY"
    )
  elseif(lacking)
    list(JOIN lacking " or " lacking)
    set(problem "${library} has no ${lacking} library beside it")
  endif()
  set(${out} "${problem}" PARENT_SCOPE)
endfunction()

# Sets `out` to the first of the candidates that will do, and `out_lines` to what became of each.
function(_gpustack_module_first_fit out out_lines name only_headers)
  set(chosen "")
  set(lines "")
  foreach(candidate IN LISTS ARGN)
    _gpustack_get(${candidate} include library origin)
    _gpustack_module_objection(problem ${name} ${candidate} ${only_headers})
    if(chosen)
      string(APPEND lines "\ncomes later: ${include} ${library}")
    elseif(problem STREQUAL "")
      set(chosen ${candidate})
      string(APPEND lines "\ntaken: ${include} ${library}  (from ${origin})")
    else()
      string(APPEND lines "\nrejected: ${problem}")
    endif()
  endforeach()
  set(${out} "${chosen}" PARENT_SCOPE)
  set(${out_lines} "${lines}" PARENT_SCOPE)
endfunction()

# Searches, keeping to the copy that this build tree has. Sets `out` to a candidate, or to nothing and
# `out_reason` to why. As with find_library(), a miss is not kept.
function(_gpustack_module_choose out out_reason name)
  _gpustack_get(${name} TITLE RUNTIMES)
  set(required "")
  foreach(component IN LISTS ${name}_FIND_COMPONENTS)
    if(${name}_FIND_REQUIRED_${component})
      list(APPEND required ${component})
    endif()
  endforeach()
  string(COMPARE EQUAL "${required}" headers only_headers)
  list(TRANSFORM RUNTIMES REPLACE " .*" "")
  set(others "${required}")
  list(REMOVE_ITEM others headers ${RUNTIMES})
  set(runtimes_will_do FALSE)
  if(required AND NOT others)
    set(runtimes_will_do TRUE)
  endif()
  _gpustack_search(${name} FALSE ${runtimes_will_do})

  set(asks "${${name}_FIND_COMPONENTS}")
  if(DEFINED ${name}_FIND_VERSION_COMPLETE)
    string(APPEND asks " ${${name}_FIND_VERSION_COMPLETE}")
  endif()
  _gpustack_order_for_call(choice ${name} module "${asks}")
  _gpustack_get(${choice} open order)
  _gpustack_module_first_fit(fresh unused ${name} ${only_headers} ${open})
  _gpustack_module_first_fit(chosen lines ${name} ${only_headers} ${order})
  string(APPEND ${name}_FIND_QUIETLY "") # It may not be defined.
  _gpustack_report_choice(${name} ${choice} "${chosen}" "${fresh}" "${${name}_FIND_QUIETLY}")
  if(chosen)
    _gpustack_note_chosen(${choice} ${chosen})
    _gpustack_write_choice(${choice})
  endif()

  _gpustack_get(${name} tried named follows_a_call)
  string(REGEX REPLACE "([^\n]+)\n?" "\ntried: \\1" tried "${tried}")
  _gpustack_show_when_debugging("The search for ${TITLE}${tried}${lines}")
  set(reason "no usable copy is where ${named} points.${lines}")
  set(advice "Set ${name}_ROOT to the directory that holds its include and lib directories.")
  if(named STREQUAL "")
    set(reason "no usable copy is in the places tried.${lines}${tried}")
  elseif(follows_a_call)
    set(advice "Its targets cannot change, so ask for all of this in the first call.")
  endif()
  string(REPLACE "\n" "\n   " reason "${reason}\n${advice}")
  set(${out} "${chosen}" PARENT_SCOPE)
  set(${out_reason} "${reason}\n" PARENT_SCOPE)
endfunction()

function(_gpustack_run_module name)
  include(FindPackageHandleStandardArgs)
  _gpustack_forget_choices_if_asked()
  _gpustack_read_settings()
  _gpustack_run_hook(${name} before_module)
  _gpustack_module_choose(chosen reason ${name})
  _gpustack_get(${name} STEM COMPONENTS RUNTIMES)
  _gpustack_get("${chosen}" include library version problem unverified components)

  set(${name}_INCLUDE_DIR "${include}")
  set(${name}_INCLUDE_DIRS "${include}")
  set(${name}_LIBRARY "")
  set(${name}_LIBRARIES "")
  set(${name}_VERSION "${version}")
  string(REPLACE "." ";" numbers "${version};;")
  list(POP_FRONT numbers ${name}_VERSION_MAJOR ${name}_VERSION_MINOR ${name}_VERSION_PATCH)
  set(results "INCLUDE_DIRS;LIBRARIES;VERSION;VERSION_MAJOR;VERSION_MINOR;VERSION_PATCH;FOUND")
  set(needed ${name}_LIBRARY ${name}_INCLUDE_DIR)
  set(link_items "")
  if(chosen)
    if(NOT problem STREQUAL "")
      set(library "") # Only its header was wanted.
      _gpustack_save(${chosen} library)
    endif()
    _gpustack_stem_of(stem ${name} "${library}")
    _gpustack_is_static(is_static "${library}")
    set(${name}_LIBRARIES "${library}")
    if(is_static)
      _gpustack_static_items(${name}_LIBRARIES ${name} ${chosen} "")
    endif()
    # These two results are the user's inputs too, so a miss leaves them alone.
    list(APPEND results INCLUDE_DIR)
    if(stem STREQUAL STEM AND NOT library STREQUAL "")
      set(${name}_LIBRARY "${library}")
      set(link_items "${${name}_LIBRARIES}")
      list(APPEND results LIBRARY)
    else()
      set(needed ${name}_INCLUDE_DIR)
    endif()
    list(APPEND components headers)
    # A later call must keep to this copy, since the targets do. The name is the same in every copy
    # of a module.
    set(_GpuStack_${name}_result "${include};${${name}_LIBRARY}" PARENT_SCOPE)
  else()
    unset(${name}_VERSION)
  endif()
  set(all_components ${COMPONENTS} ${RUNTIMES} headers)
  list(TRANSFORM all_components REPLACE " .*" "")
  foreach(component IN LISTS all_components)
    set(${name}_${component}_FOUND FALSE)
    if(component IN_LIST components)
      set(${name}_${component}_FOUND TRUE)
    endif()
    list(APPEND results ${component}_FOUND)
  endforeach()

  find_package_handle_standard_args(
    ${name}
    REQUIRED_VARS ${needed}
    VERSION_VAR ${name}_VERSION
    HANDLE_VERSION_RANGE
    HANDLE_COMPONENTS
    REASON_FAILURE_MESSAGE "${reason}"
  )
  set(${name}_VERSION "${version}")
  foreach(result IN LISTS results)
    set(${name}_${result} "${${name}_${result}}" PARENT_SCOPE)
  endforeach()
  if(NOT ${name}_FOUND)
    return()
  endif()
  if(unverified AND NOT ${name}_FIND_QUIETLY)
    set(note "It lies apart from its header in ${include}, and does not show its own release.")
    message(STATUS "  ${note}")
  endif()
  _gpustack_reconfigure_on(${name} ${chosen})
  _gpustack_module_targets(${name} ${chosen} "${link_items}")
endfunction()
