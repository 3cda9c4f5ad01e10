# The options, as cmake -LH, ccmake and cmake-gui list them.

# Sets `options` to pairs of a name and its help.
macro(_gpustack_describe_options)
  # gersemi: off
  set(options
    ARCHITECTURES "What to compile for: auto, native, portable, or a list such as 80,90"
    DEFAULT_ARCHITECTURES "The project's default for GPUSTACK_ARCHITECTURES"
    TARGET_GPUS "The GPUs that must run the result, by name or capability, such as A100,8.6"
    TARGET_DRIVER "The NVIDIA driver that must run the result, such as 535.104.05"
    REQUIRE_CAPABILITY "The oldest compute capability that the project's code runs on, such as 6.1"
    REQUIRE_COMPILER "The only C++ compiler to accept, such as gcc-12"
    REQUIRE_STANDARD "The only C++ standard to accept, such as 20"
    REQUIRE_CUDA "The oldest CUDA toolkit to accept, or a range such as 12.4...<13"
    DETECT "Ask this machine's driver for its GPUs"
    DRIVER_TIMEOUT "Seconds to wait for this machine's driver (8 if empty)"
    ALLOW "Ids of findings to waive, or all"
    STRICT "Make errors of GpuStack's warnings"
    REFRESH "Choose the libraries and the architectures again, once"
    PROBE "A ready gpustack-probe of this release"
    PROBE_COMPILER "The C++17 compiler that builds GpuStack's probe")
  # gersemi: on
  _gpustack_recall(libraries)
  foreach(library IN LISTS libraries)
    string(TOUPPER "REQUIRE_${library}" name)
    list(APPEND options ${name} "The oldest ${library} to accept, or a range as in find_package()")
  endforeach()
endmacro()

function(_gpustack_name_options)
  _gpustack_describe_options()
  list(FILTER options EXCLUDE REGEX " ")
  list(TRANSFORM options PREPEND GPUSTACK_)
  _gpustack_remember(option_names "${options}")
endfunction()

# A cache entry would hide a default that the project gives, now or after a later edit. So an option that
# nobody has set gets its entry only as the run ends, and loses it again as the next run starts: CMake
# reads a build directory's PreLoad.cmake before the project.
function(_gpustack_list_options)
  _gpustack_describe_options()
  set(removals "")
  set(heading "# Written by GpuStack: removes the cache entries that only list its options.\n")
  set(script "${CMAKE_BINARY_DIR}/PreLoad.cmake")
  set(present_heading "${heading}")
  if(EXISTS "${script}")
    file(READ "${script}" present_heading)
    string(REGEX MATCH "^[^\n]*\n" present_heading "${present_heading}")
  endif()
  while(options)
    list(POP_FRONT options name help)
    set(type STRING)
    set(default "")
    if(name STREQUAL "DETECT")
      set(type BOOL)
      set(default ON)
    elseif(name MATCHES "^(STRICT|REFRESH)$")
      set(type BOOL)
      set(default OFF)
    endif()
    string(PREPEND name GPUSTACK_)
    get_property(present_help CACHE ${name} PROPERTY HELPSTRING)
    get_property(present_type CACHE ${name} PROPERTY TYPE)
    if("${present_help}" STREQUAL "No help, variable specified on the command line.")
      set_property(CACHE ${name} PROPERTY HELPSTRING "${help}")
      if(present_type STREQUAL "UNINITIALIZED")
        set_property(CACHE ${name} PROPERTY TYPE ${type})
      endif()
    elseif(present_heading STREQUAL heading AND NOT (DEFINED CACHE{${name}} AND EXISTS "${script}"))
      set(${name} "${default}" CACHE ${type} "${help}")
      string(APPEND removals "_gpustack_remove_if_unset(${name} \"${default}\" \"${help}\")\n")
    endif()
  endwhile()
  if(present_heading STREQUAL heading)
    set(
      command
      [[
function(_gpustack_remove_if_unset name default help)
  get_property(present_help CACHE ${name} PROPERTY HELPSTRING)
  if("${present_help}=$CACHE{${name}}" STREQUAL "${help}=${default}")
    unset(${name} CACHE)
  endif()
endfunction()
]]
    )
    _gpustack_write_if_changed("${script}" "${heading}${command}${removals}")
  endif()
endfunction()
