#[=======================================================================[.rst:
gpustack_install_runtime
------------------------

.. code-block:: cmake

  gpustack_install_runtime(DESTINATION <dir> [COMPONENT <name>] [LIBRARIES <component>...])

Installs into one directory what the libraries found so far load at run time, each
under the name that the loader asks for. That includes cuDNN's sub-libraries, and
the cuBLASLt and NVRTC that they open. It never includes the driver, a stub, or a
library of the operating system.

``LIBRARIES`` limits it to some of the package's components and ``CUDA`` (the
shared CUDA runtime). One that was not found is passed over.
#]=======================================================================]

function(gpustack_install_runtime)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "DESTINATION;COMPONENT" "LIBRARIES")
  if(
    "${arg_DESTINATION}" STREQUAL ""
    OR DEFINED arg_UNPARSED_ARGUMENTS
    OR DEFINED arg_KEYWORDS_MISSING_VALUES
  )
    message(
      FATAL_ERROR
      " Usage: gpustack_install_runtime(DESTINATION <dir> [COMPONENT <name>] [LIBRARIES <component>...])"
    )
  endif()
  _gpustack_recall(libraries)
  if(NOT DEFINED arg_LIBRARIES)
    set(arg_LIBRARIES ${libraries} CUDA)
  endif()
  set(options "")
  if(DEFINED arg_COMPONENT)
    set(options COMPONENT "${arg_COMPONENT}")
  endif()

  set(installed "")
  foreach(library IN LISTS arg_LIBRARIES)
    _gpustack_component_named(component "${library}")
    if(library MATCHES "^[Cc][Uu][Dd][Aa]$")
      set(component CUDA)
    elseif(component STREQUAL "")
      list(JOIN libraries ", " known)
      message(FATAL_ERROR "gpustack_install_runtime: \"${library}\" is not ${known} or CUDA.")
    endif()
    _gpustack_recall(${component}_runtime_names ${component}_runtime_paths)
    foreach(name path IN ZIP_LISTS ${component}_runtime_names ${component}_runtime_paths)
      if(NOT name IN_LIST installed)
        list(APPEND installed "${name}")
        install(PROGRAMS "${path}" DESTINATION "${arg_DESTINATION}" RENAME "${name}" ${options})
      endif()
    endforeach()
  endforeach()
endfunction()
