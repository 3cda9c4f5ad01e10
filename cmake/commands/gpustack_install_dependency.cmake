#[=======================================================================[.rst:
gpustack_install_dependency
---------------------------

.. code-block:: cmake

  gpustack_install_dependency(DESTINATION <dir> [COMPONENT <name>] [TARGETS <target>...]
                              [REQUIRE <library> <range>]... [FIND_ONLY])

Installs ``GpuStackDependency.cmake``, which a library's config file includes in place
of ``find_dependency(GpuStack)``. It records the CUDA release, the libraries, the
``CUDA::`` targets and the architectures that those targets, or else the whole tree,
were built with, and checks a user's stack against them.

``REQUIRE CUDNN 9.0...<10`` states what users need, in place of the release that was
built with. The library may also be ``CUDA``. A bare minimum ends at the next major.

A copy of the package is installed beside the file, for users who have no GpuStack.
With ``FIND_ONLY`` it is only CMake code, which finds the stack and compares versions.
#]=======================================================================]

function(gpustack_install_dependency)
  cmake_parse_arguments(PARSE_ARGV 0 arg FIND_ONLY "DESTINATION;COMPONENT" "TARGETS;REQUIRE")
  list(LENGTH arg_REQUIRE words)
  if(
    "${arg_DESTINATION}" STREQUAL ""
    OR DEFINED arg_UNPARSED_ARGUMENTS
    OR DEFINED arg_KEYWORDS_MISSING_VALUES
    OR words MATCHES "[13579]$"
  )
    message(
      FATAL_ERROR
      " Usage: gpustack_install_dependency(DESTINATION <dir> [COMPONENT <name>] [TARGETS <target>...] [REQUIRE <library> <range>]... [FIND_ONLY])"
    )
  endif()
  _gpustack_note_shipping(gpustack_install_dependency)
  _gpustack_at_the_end(_gpustack_install_dependency PROJECT_NAME arg_DESTINATION arg_COMPONENT arg_TARGETS arg_REQUIRE arg_FIND_ONLY)
endfunction()

# Sets `out` to the names in all that `targets` link, the project's own interface libraries included.
function(_gpustack_link_names out targets)
  set(seen "")
  set(all "")
  while(NOT targets STREQUAL "")
    list(POP_FRONT targets target)
    if(target IN_LIST seen OR NOT TARGET "${target}" OR target MATCHES "^(GpuStack|CUDA)::")
      continue()
    endif()
    list(APPEND seen "${target}")
    get_property(own TARGET "${target}" PROPERTY LINK_LIBRARIES)
    get_property(passed_on TARGET "${target}" PROPERTY INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*" names "${own};${passed_on}")
    list(APPEND targets ${names})
    list(APPEND all ${names})
  endwhile()
  list(REMOVE_DUPLICATES all)
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# Sets `out` to the arguments of _gpustack_find_dependency(); empty if CUDA was not used.
function(_gpustack_record_dependency out targets is_whole_tree)
  _gpustack_link_names(links "${targets}")
  _gpustack_follow_links(unused reached ${targets})
  set(lists "")
  foreach(target IN LISTS reached)
    _gpustack_read_cuda_sources(compiles_cuda unused "${target}" TRUE)
    _gpustack_kernels_are_optional(are_optional "${target}")
    _gpustack_has_only_picked_code(are_all_picked "${target}")
    get_property(own TARGET "${target}" PROPERTY CUDA_ARCHITECTURES)
    if(compiles_cuda)
      list(APPEND links CUDA)
      if(own MATCHES "^[0-9][-0-9a-z;]*$" AND NOT are_optional AND NOT are_all_picked)
        string(REPLACE ";" "," own "${own}")
        list(APPEND lists "${own}")
      endif()
    endif()
  endforeach()
  list(REMOVE_DUPLICATES lists)
  set(versions "")
  _gpustack_get(package libraries)
  foreach(name IN LISTS libraries)
    string(TOLOWER "${name}" lower)
    set(uses "${links}")
    list(FILTER uses INCLUDE REGEX "^GpuStack::${lower}(_|$)")
    _gpustack_get(found_${name} version)
    if(NOT version OR uses STREQUAL "GpuStack::${lower}_headers")
      string(APPEND name _HEADERS)
      _gpustack_get(found_${name} version)
    endif()
    if(version AND (uses OR (is_whole_tree AND NOT lower STREQUAL "torch")))
      list(APPEND versions "${name}=${version}")
    endif()
  endforeach()
  list(FILTER links INCLUDE REGEX "^(CUDA|GpuStack::cuda)($|::)")
  _gpustack_get(stack version)
  _gpustack_get(run goes_without_cuda)
  set(recorded "")
  if(version AND (links OR versions OR (is_whole_tree AND NOT goes_without_cuda)))
    list(FILTER links INCLUDE REGEX "^CUDA::")
    string(JOIN " " recorded "CUDA ${version} LIBRARIES" ${versions} TARGETS ${links})
    string(JOIN " " recorded "${recorded} ARCHITECTURES" ${lists})
  endif()
  set(${out} "${recorded}" PARENT_SCOPE)
endfunction()

# Sets `out` to the REQUIRE arguments for those libraries that are `recorded`, each with both ends.
function(_gpustack_record_ranges out recorded targets)
  set(is_compiled 0)
  foreach(target IN LISTS targets)
    get_property(type TARGET "${target}" PROPERTY TYPE)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      set(is_compiled 1)
    endif()
  endforeach()
  set(ranges "")
  while(NOT "${ARGN}" STREQUAL "")
    list(POP_FRONT ARGN name text)
    _gpustack_library_named(library gpustack_install_dependency "${name}")
    if(" ${recorded}" MATCHES " ${library}(_HEADERS)?[ =]([0-9.]+)")
      set(built ${CMAKE_MATCH_2})
      set(is_linked ${is_compiled})
      if(CMAKE_MATCH_1)
        set(is_linked 0)
      endif()
      _gpustack_ask_about_stack(answer range text library built is_linked)
      _gpustack_print_findings(${answer})
      _gpustack_get(${answer} range)
      string(APPEND ranges " REQUIRE ${library}=${range}")
    endif()
  endwhile()
  string(STRIP "${ranges}" ranges)
  set(${out} "${ranges}" PARENT_SCOPE)
endfunction()

function(_gpustack_write_find_only file cmake_directory)
  _gpustack_code_alone(code "${cmake_directory}/package/find_only.cmake" _gpustack_light_)
  _gpustack_listable(directory "${cmake_directory}/libraries")
  _gpustack_match(libraries "${directory}" "*.cmake")
  foreach(library IN LISTS libraries)
    file(READ "${library}" data)
    string(REPLACE _gpustack_ _gpustack_light_ data "${data}")
    string(APPEND code "\n${data}")
  endforeach()
  _gpustack_write_if_changed("${file}" "cmake_policy(PUSH)\ncmake_policy(VERSION 3.20...4.4)\n${code}cmake_policy(POP)\n")
endfunction()

function(_gpustack_install_dependency call)
  _gpustack_get(${call} PROJECT_NAME arg_DESTINATION arg_COMPONENT arg_TARGETS arg_REQUIRE arg_FIND_ONLY)
  _gpustack_own_targets(targets gpustack_install_dependency ${arg_TARGETS})
  string(COMPARE EQUAL "${targets}" "" is_whole_tree)
  if(is_whole_tree)
    _gpustack_all_targets(targets)
  endif()
  _gpustack_record_dependency(recorded "${targets}" ${is_whole_tree})
  _gpustack_record_ranges(ranges "${recorded}" "${targets}" ${arg_REQUIRE})
  _gpustack_get(package version)
  set(kind whole)
  if(arg_FIND_ONLY)
    set(kind find-only)
  endif()
  string(MD5 id "${PROJECT_NAME} ${arg_DESTINATION} ${arg_COMPONENT} ${arg_TARGETS}")
  _gpustack_home(home)
  set(directory "${home}/dependency/${id}")
  set(staged "${directory}/GpuStackDependency.cmake")
  string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "_" name "${PROJECT_NAME}")
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH here)
  configure_file("${here}/package/dependency.cmake.txt" "${staged}" @ONLY NO_SOURCE_PERMISSIONS)
  _gpustack_plain_path(licence "${here}/../LICENSE")
  cmake_path(GET licence PARENT_PATH package)
  list(TRANSFORM arg_COMPONENT PREPEND "COMPONENT;" OUTPUT_VARIABLE options)
  install(FILES "${staged}" DESTINATION "${arg_DESTINATION}" ${options})
  if(recorded STREQUAL "")
    return()
  endif()
  # No config file is among them, so no find_package() takes this copy for an installation.
  set(private "${arg_DESTINATION}/gpustack-private")
  install(FILES "${licence}" DESTINATION "${private}" ${options})
  if(arg_FIND_ONLY)
    _gpustack_write_find_only("${directory}/find-only.cmake" "${here}")
    install(FILES "${directory}/find-only.cmake" DESTINATION "${private}" ${options})
  else()
    install(
      DIRECTORY "${package}/cmake" "${package}/src" "${package}/data"
      DESTINATION "${private}"
      ${options}
      REGEX "/(doctor|modules|GpuStackConfig[^/]*|CMakeLists.txt)$" EXCLUDE
    )
  endif()
endfunction()
