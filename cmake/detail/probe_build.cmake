# Compiles the probe for the machine that CMake runs on, once for each build tree, or says why not.

include("${CMAKE_CURRENT_LIST_DIR}/probe_sources.cmake")

# The project's own compiler comes first, but it may build for another machine or predate C++17.
function(_gpustack_probe_compilers out)
  if(NOT "${GPUSTACK_PROBE_COMPILER}" STREQUAL "")
    set(${out} "${GPUSTACK_PROBE_COMPILER}" PARENT_SCOPE)
    return()
  endif()
  set(compilers "")
  if(CMAKE_CXX_COMPILER_LOADED AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND compilers "${CMAKE_CXX_COMPILER}")
  endif()
  _gpustack_read_paths(directories ENV{PATH})
  foreach(
    name
    IN
    ITEMS c++ g++ clang++ cl.exe g++.exe clang++.exe
  )
    foreach(directory IN LISTS directories)
      if(EXISTS "${directory}/${name}")
        list(APPEND compilers "${directory}/${name}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES compilers)
  set(${out} "${compilers}" PARENT_SCOPE)
endfunction()

# Runs the commands side by side in `directory`, and adds what they say to the log there. Each
# starts with the word COMMAND. Sets `worked`.
function(_gpustack_probe_step directory)
  execute_process(
    ${ARGN}
    WORKING_DIRECTORY "${directory}"
    RESULTS_VARIABLE results
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  list(JOIN ARGN " " commands)
  file(APPEND "${directory}/build.log" "${commands}\n${output}result: ${results}\n\n")
  set(worked FALSE PARENT_SCOPE)
  if(results MATCHES "^[0;]+$")
    set(worked TRUE PARENT_SCOPE)
  endif()
endfunction()

# Writes the sources as one unit for each core, of like cost, and sets `out` to their names. Each
# unit parses the standard library again, so more than a few gain nothing.
function(_gpustack_write_probe_units out directory source_dir sources)
  cmake_host_system_information(RESULT count QUERY NUMBER_OF_LOGICAL_CORES)
  if(count GREATER 4 OR count LESS 1)
    set(count 4)
  endif()
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  set(sizes "")
  set(total 1)
  foreach(source IN LISTS sources)
    file(SIZE "${source_dir}/${source}" size)
    if(source MATCHES "^(model|report|rules)/")
      math(EXPR size "${size} * 3 / 4") # Much of it is text and tables.
    endif()
    list(APPEND sizes ${size})
    math(EXPR total "${total} + ${size}")
  endforeach()
  set(units "")
  set(done 0)
  foreach(source size IN ZIP_LISTS sources sizes)
    math(EXPR number "${done} * ${count} / ${total}")
    math(EXPR done "${done} + ${size}")
    if(NOT "unit${number}" IN_LIST units)
      list(APPEND units unit${number})
      file(WRITE "${directory}/unit${number}.cpp" "#define GPUSTACK_BUILD_VERSION \"${version}\"\n")
    endif()
    file(APPEND "${directory}/unit${number}.cpp" "#include \"${source}\"\n")
  endforeach()
  set(${out} "${units}" PARENT_SCOPE)
endfunction()

# Without optimisation it compiles fastest, and the probe mostly waits for the disk.
function(
  _gpustack_compile_probe
  compiler
  directory
  source_dir
  units
  probe
)
  list(TRANSFORM units APPEND .cpp OUTPUT_VARIABLE files)
  if(compiler MATCHES "(^|/|-)[Cc][Ll](\\.[Ee][Xx][Ee])?$")
    _gpustack_probe_step(
      "${directory}" COMMAND "${compiler}" /nologo /std:c++17 /EHsc /utf-8 /permissive- /bigobj /MP /I. "/I${source_dir}" ${files}
      "/Fe${probe}" shell32.lib
    )
    set(worked ${worked} PARENT_SCOPE)
    return()
  endif()
  set(flags "-std=c++17;-O0;-w;-pipe;-fno-exceptions;-fno-asynchronous-unwind-tables")
  if(
    compiler STREQUAL CMAKE_CXX_COMPILER
    AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
    AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12
  )
    list(APPEND flags -ffold-simple-inlines)
  endif()
  set(commands "")
  foreach(file IN LISTS files)
    list(
      APPEND commands
      COMMAND
      "${compiler}"
      ${flags}
      -I.
      "-I${source_dir}"
      -c
      ${file}
    )
  endforeach()
  _gpustack_probe_step("${directory}" ${commands})
  if(worked)
    list(TRANSFORM units APPEND .o)
    set(
      link
      COMMAND
      "${compiler}"
      ${units}
      -o
      "${probe}"
    )
    if(CMAKE_HOST_WIN32)
      list(APPEND link -static -lshell32)
    else()
      list(APPEND link -ldl)
    endif()
    # With its own C++ runtime, it starts faster and whatever is on LD_LIBRARY_PATH. gold links it
    # in half the time. GCC 8 keeps std::filesystem in a library of its own, and crashes with that of
    # a later shared runtime, which would link.
    set(static "-static-libstdc++;-static-libgcc")
    foreach(
      flags
      IN
      ITEMS "${static};-fuse-ld=gold" "${static}" "${static};-lstdc++fs" -lstdc++fs ""
    )
      _gpustack_probe_step("${directory}" ${link} ${flags})
      if(worked)
        break()
      endif()
    endforeach()
  endif()
  set(worked ${worked} PARENT_SCOPE)
endfunction()

function(_gpustack_try_compile_probe directory source_dir units probe)
  list(TRANSFORM units REPLACE ".+" "${directory}/\\0.cpp")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
  set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
  set(flags "")
  set(libraries ${CMAKE_DL_LIBS})
  if(MSVC)
    set(
      flags
      /EHsc
      /utf-8
      /permissive-
      /bigobj
      /Od
    )
  endif()
  if(WIN32)
    set(libraries shell32)
  endif()
  try_compile(
    _gpustack_probe_compiled
    "${directory}/try"
    SOURCES ${units}
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${directory};${source_dir}"
    COMPILE_DEFINITIONS ${flags}
    LINK_LIBRARIES ${libraries}
    CXX_STANDARD 17
    COPY_FILE "${probe}"
    OUTPUT_VARIABLE output
  )
  file(APPEND "${directory}/build.log" "try_compile\n${output}\n")
  set(worked ${_gpustack_probe_compiled} PARENT_SCOPE)
  unset(_gpustack_probe_compiled CACHE)
endfunction()

# Sets `out_probe` to the program, or to nothing and `out_complaint` to why.
function(_gpustack_build_probe out_probe out_complaint)
  _gpustack_recall(version)
  get_filename_component(source_dir "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../src" ABSOLUTE)
  _gpustack_listable(source_dir "${source_dir}")
  _gpustack_home(home)
  set(directory "${home}/probe/build")
  set(probe "${directory}/gpustack-probe")
  if(CMAKE_HOST_WIN32)
    string(APPEND probe ".exe")
  endif()
  set(${out_probe} "${probe}" PARENT_SCOPE)

  # In this order the units share the fewest instances of templates.
  _gpustack_list_sources(sources "${source_dir}" "${CMAKE_HOST_WIN32}" report rules model base binary system observe choose probe launcher)
  _gpustack_library_records(records)
  set(stamp "${version} ${GPUSTACK_PROBE_COMPILER} ${records}")
  foreach(source IN LISTS sources)
    file(MD5 "${source_dir}/${source}" hash)
    string(APPEND stamp " ${hash}")
  endforeach()
  string(MD5 stamp "${stamp}")
  if(EXISTS "${probe}" AND EXISTS "${directory}/${stamp}")
    return()
  endif()

  file(REMOVE_RECURSE "${directory}")
  file(WRITE "${directory}/library_records.inc" "${records}")
  _gpustack_write_probe_units(units "${directory}" "${source_dir}" "${sources}")
  _gpustack_probe_compilers(compilers)
  if(NOT GpuStack_FIND_QUIETLY)
    message(STATUS "Compiling GpuStack's probe, once for this build tree")
  endif()
  foreach(compiler IN LISTS compilers)
    _gpustack_compile_probe("${compiler}" "${directory}" "${source_dir}" "${units}" "${probe}")
    if(worked)
      file(TOUCH "${directory}/${stamp}")
      return()
    endif()
  endforeach()
  # Outside a developer prompt, only the generator knows how to run cl.exe.
  if(
    CMAKE_CXX_COMPILER_LOADED
    AND NOT CMAKE_CROSSCOMPILING
    AND "${GPUSTACK_PROBE_COMPILER}" STREQUAL ""
  )
    _gpustack_try_compile_probe("${directory}" "${source_dir}" "${units}" "${probe}")
    if(worked)
      file(TOUCH "${directory}/${stamp}")
      return()
    endif()
  endif()
  set(${out_probe} "" PARENT_SCOPE)
  if(compilers STREQUAL "")
    set(${out_complaint} "there is no C++ compiler on PATH" PARENT_SCOPE)
  else()
    list(JOIN compilers ", " compilers)
    set(
      ${out_complaint}
      "it does not compile with ${compilers}: see ${directory}/build.log"
      PARENT_SCOPE
    )
  endif()
endfunction()

# The one finding that the probe cannot write itself.
function(_gpustack_answer_without_probe request_file complaint fix)
  string(STRIP "GpuStack's probe can be neither run nor built: ${complaint}" message)
  string(ASCII 1 first_control)
  string(ASCII 31 last_control)
  string(REGEX REPLACE "[${first_control}-${last_control}]" " " message "${message}")
  string(REGEX REPLACE "([\\\\\"])" "\\\\\\1" json "${message}")
  file(
    WRITE "${request_file}.json"
    "{\"schema\": 1, \"toolkit\": null, \"host_compiler\": null, \"libraries\": [], "
    "\"driver\": {\"state\": \"not-consulted\", \"version\": null, \"cuda\": null, \"path\": null}, "
    "\"gpus\": [], \"architectures\": null, \"findings\": [{\"id\": \"probe-unavailable\", "
    "\"severity\": \"error\", \"message\": \"${json}\", \"fix\": \"${fix}\", \"details\": [], "
    "\"waived\": false}], \"not_checked\": [\"everything else\"], \"verdict\": \"errors\"}\n"
  )
  string(REGEX REPLACE "([$@])" "\\\\\\1" code "${json}")
  file(
    WRITE "${request_file}.cmake"
    "set(_gpustack_answer_errors \" error[probe-unavailable]: ${code}\\n   fix  ${fix}\")\n"
  )
endfunction()
