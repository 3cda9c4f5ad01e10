#[=======================================================================[.rst:
gpustack_install_dependency
---------------------------

.. code-block:: cmake

  gpustack_install_dependency(DESTINATION <dir> [COMPONENT <name>] [TARGETS <target>...])

Installs ``GpuStackDependency.cmake``, which a library's config file includes in place
of ``find_dependency(GpuStack)``. It records the CUDA release, the libraries, the
``CUDA::`` targets and the architectures that those targets, or else the whole tree,
were built with, and checks a user's stack against them.

A copy of the package is installed beside it, for users who have no GpuStack.
#]=======================================================================]

function(gpustack_install_dependency)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "DESTINATION;COMPONENT" TARGETS)
  if(
    "${arg_DESTINATION}" STREQUAL ""
    OR DEFINED arg_UNPARSED_ARGUMENTS
    OR DEFINED arg_KEYWORDS_MISSING_VALUES
  )
    message(
      FATAL_ERROR
      " Usage: gpustack_install_dependency(DESTINATION <dir> [COMPONENT <name>] [TARGETS <target>...])"
    )
  endif()
  _gpustack_at_the_end(_gpustack_install_dependency NAME "${PROJECT_NAME}" ${ARGN})
endfunction()

# Sets `out` to the text of all that `targets` link, the project's own interface libraries included.
function(_gpustack_link_text out targets)
  set(seen "")
  set(text "")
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
    list(APPEND text ${names})
  endwhile()
  list(REMOVE_DUPLICATES text)
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets `recorded` to the arguments of _gpustack_find_dependency(); empty if CUDA was not used.
function(_gpustack_record_dependency targets is_whole_tree)
  _gpustack_recall(libraries cuda_version goes_without_cuda)
  _gpustack_link_text(links "${targets}")
  _gpustack_follow_links(${targets})
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  set(lists "")
  foreach(target IN LISTS reached)
    _gpustack_read_cuda_sources("${target}" TRUE)
    get_property(own TARGET "${target}" PROPERTY CUDA_ARCHITECTURES)
    get_property(allow TARGET "${target}" PROPERTY GPUSTACK_ALLOW)
    if(compiles_cuda AND "CUDA" IN_LIST languages)
      list(APPEND links CUDA)
      # Kernels that are picked at run time promise nothing.
      if(own MATCHES "^[0-9][-0-9a-z;]*$" AND NOT "${allow}" MATCHES "gpu-not-covered|all")
        string(REPLACE ";" "," own "${own}")
        list(APPEND lists "${own}")
      endif()
    endif()
  endforeach()
  list(REMOVE_DUPLICATES lists)
  set(versions "")
  foreach(component IN LISTS libraries)
    _gpustack_recall(${component}_version ${component}_HEADERS_version)
    string(TOLOWER "${component}" name)
    string(PREPEND name GpuStack::)
    set(uses "${links}")
    list(FILTER uses INCLUDE REGEX "^${name}(_|$)")
    if(${component}_version AND NOT uses STREQUAL "${name}_headers" AND (uses OR is_whole_tree))
      list(APPEND versions "${component}=${${component}_version}")
    elseif(${component}_HEADERS_version AND (uses OR is_whole_tree))
      list(APPEND versions "${component}_HEADERS=${${component}_HEADERS_version}")
    endif()
  endforeach()
  list(FILTER links INCLUDE REGEX "^(CUDA|GpuStack::cuda)($|::)")
  set(recorded "" PARENT_SCOPE)
  if(cuda_version AND (links OR versions OR (is_whole_tree AND NOT goes_without_cuda)))
    list(FILTER links INCLUDE REGEX "^CUDA::")
    string(
      JOIN " "
      recorded
      CUDA
      ${cuda_version}
      LIBRARIES
      ${versions}
      TARGETS
      ${links}
      ARCHITECTURES
      ${lists}
    )
    set(recorded "${recorded}" PARENT_SCOPE)
  endif()
endfunction()

function(_gpustack_install_dependency)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;DESTINATION;COMPONENT" TARGETS)
  _gpustack_own_targets(targets gpustack_install_dependency ${arg_TARGETS})
  string(COMPARE EQUAL "${targets}" "" is_whole_tree)
  if(is_whole_tree)
    _gpustack_all_targets(targets)
  endif()
  _gpustack_record_dependency("${targets}" ${is_whole_tree})
  _gpustack_recall(version)
  string(MD5 id "${ARGV}")
  set(staged "${CMAKE_BINARY_DIR}/gpustack/dependency/${id}/GpuStackDependency.cmake")
  string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "_" name "${arg_NAME}")
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  configure_file("${here}/detail/dependency.cmake.txt" "${staged}" @ONLY NO_SOURCE_PERMISSIONS)
  set(options "")
  if(DEFINED arg_COMPONENT)
    set(options COMPONENT "${arg_COMPONENT}")
  endif()
  install(FILES "${staged}" DESTINATION "${arg_DESTINATION}" ${options})
  if(NOT recorded STREQUAL "")
    # No config file is among them, so no find_package() takes this copy for an installation.
    install(
      DIRECTORY "${here}/../cmake" "${here}/../src"
      DESTINATION "${arg_DESTINATION}/gpustack-private"
      ${options}
      PATTERN doctor EXCLUDE
      PATTERN modules EXCLUDE
      PATTERN "GpuStackConfig*" EXCLUDE
      PATTERN CMakeLists.txt EXCLUDE
    )
    install(FILES "${here}/../LICENSE" DESTINATION "${arg_DESTINATION}/gpustack-private" ${options})
  endif()
endfunction()
