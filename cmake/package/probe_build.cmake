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
  set(names "c++;g++;clang++;cl.exe;g++.exe;clang++.exe")
  foreach(name IN LISTS names)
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
# starts with the word COMMAND. Sets `out` to whether all worked.
function(_gpustack_probe_step out directory)
  execute_process(
    ${ARGN}
    WORKING_DIRECTORY "${directory}"
    RESULTS_VARIABLE results
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  list(JOIN ARGN " " commands)
  file(APPEND "${directory}/build.log" "${commands}\n${output}result: ${results}\n\n")
  set(${out} FALSE PARENT_SCOPE)
  if(results MATCHES "^[0;]+$")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Without optimisation it compiles fastest, and the probe mostly waits for the disk.
function(_gpustack_compile_probe out compiler source_dir probe)
  cmake_path(GET probe PARENT_PATH directory)
  if(compiler MATCHES "(^|/|-)[Cc][Ll](\\.[Ee][Xx][Ee])?$")
    _gpustack_probe_step(
      worked "${directory}" COMMAND "${compiler}" /nologo /std:c++17 /EHsc /utf-8 /permissive- /bigobj /MP /I.
      "/I${source_dir}" unit1.cpp unit2.cpp "/Fe${probe}" shell32.lib
    )
    set(${out} ${worked} PARENT_SCOPE)
    return()
  endif()
  set(compile "${compiler}" "-std=c++17;-O0;-w;-pipe;-fno-exceptions;-I." "-I${source_dir}")
  _gpustack_probe_step(compiled "${directory}" COMMAND ${compile} -c unit1.cpp COMMAND ${compile} -c unit2.cpp)
  set(libraries -ldl)
  if(CMAKE_HOST_WIN32)
    set(libraries -static -lshell32)
  endif()
  # With its own C++ runtime, it starts whatever is on LD_LIBRARY_PATH. GCC 8 keeps std::filesystem in
  # a library of its own, and crashes with that of a later shared runtime, which would link.
  set(static "-static-libstdc++;-static-libgcc")
  set(worked FALSE)
  foreach(flags IN ITEMS "${static}" "${static};-lstdc++fs" -lstdc++fs "")
    if(compiled AND NOT worked)
      _gpustack_probe_step(worked "${directory}" COMMAND "${compiler}" unit1.o unit2.o -o "${probe}" ${libraries} ${flags})
    endif()
  endforeach()
  set(${out} ${worked} PARENT_SCOPE)
endfunction()

# Outside a developer prompt, only the generator knows how to run cl.exe.
function(_gpustack_try_compile_probe out directory source_dir probe)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
  set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
  set(flags "")
  set(libraries ${CMAKE_DL_LIBS})
  if(MSVC)
    set(flags "/EHsc;/utf-8;/permissive-;/bigobj;/Od")
  endif()
  if(WIN32)
    set(libraries shell32)
  endif()
  try_compile(
    _gpustack_probe_compiled
    "${directory}/try"
    SOURCES "${directory}/unit1.cpp" "${directory}/unit2.cpp"
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${directory};${source_dir}"
    COMPILE_DEFINITIONS ${flags}
    LINK_LIBRARIES ${libraries}
    CXX_STANDARD 17
    COPY_FILE "${probe}"
    OUTPUT_VARIABLE output
  )
  file(APPEND "${directory}/build.log" "try_compile\n${output}\n")
  set(${out} ${_gpustack_probe_compiled} PARENT_SCOPE)
  unset(_gpustack_probe_compiled CACHE)
endfunction()

# Writes the sources of the further directories as one unit. Sets `out` to a hash of them.
function(_gpustack_write_probe_unit out file source_dir)
  _gpustack_get(package version)
  _gpustack_list_sources(sources "${source_dir}" "${CMAKE_HOST_WIN32}" ${ARGN})
  set(code "#define GPUSTACK_BUILD_VERSION \"${version}\"\n")
  set(hashes "")
  foreach(source IN LISTS sources)
    file(MD5 "${source_dir}/${source}" hash)
    string(APPEND hashes ${hash})
    if(source MATCHES "\\.cpp$")
      string(APPEND code "#include \"${source}\"\n")
    endif()
  endforeach()
  _gpustack_write_if_changed("${file}" "${code}")
  set(${out} "${version}${hashes}" PARENT_SCOPE)
endfunction()

# Sets `out` to the program, and `out_complaint` to why there is none, or to nothing.
function(_gpustack_build_probe out out_complaint)
  get_filename_component(top "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)
  _gpustack_listable(top "${top}")
  _gpustack_home(home)
  set(directory "${home}/probe/build")
  set(probe "${directory}/gpustack-probe")
  if(CMAKE_HOST_WIN32)
    string(APPEND probe ".exe")
  endif()
  set(${out} "${probe}" PARENT_SCOPE)
  set(${out_complaint} "" PARENT_SCOPE)

  # Two units, which are compiled side by side. Each further one would parse the standard library again.
  _gpustack_write_probe_unit(first "${directory}/unit1.cpp" "${top}/src" base binary model rules report share program)
  _gpustack_write_probe_unit(second "${directory}/unit2.cpp" "${top}/src" system observe choose probe launcher)
  _gpustack_embed_data("${directory}" "${top}/data")
  set(stamp "${GPUSTACK_PROBE_COMPILER} ${first} ${second}")
  _gpustack_match(tables "${directory}" "*.inc")
  foreach(table IN LISTS tables)
    file(MD5 "${table}" hash)
    string(APPEND stamp ${hash})
  endforeach()
  if(EXISTS "${probe}" AND EXISTS "${directory}/stamp")
    file(READ "${directory}/stamp" built_from)
    if(built_from STREQUAL stamp)
      return()
    endif()
  endif()

  file(REMOVE "${directory}/stamp" "${directory}/build.log")
  _gpustack_probe_compilers(compilers)
  if(NOT GpuStack_FIND_QUIETLY)
    message(STATUS "Compiling GpuStack's probe, once for this build tree")
  endif()
  set(worked FALSE)
  foreach(compiler IN LISTS compilers)
    if(NOT worked)
      _gpustack_compile_probe(worked "${compiler}" "${top}/src" "${probe}")
    endif()
  endforeach()
  if(CMAKE_CXX_COMPILER_LOADED AND NOT (worked OR CMAKE_CROSSCOMPILING OR GPUSTACK_PROBE_COMPILER))
    _gpustack_try_compile_probe(worked "${directory}" "${top}/src" "${probe}")
  endif()
  list(JOIN compilers ", " tried)
  if(worked)
    file(WRITE "${directory}/stamp" "${stamp}")
  elseif(tried STREQUAL "")
    set(${out_complaint} "there is no C++ compiler on PATH" PARENT_SCOPE)
  else()
    set(log "${directory}/build.log")
    set(${out_complaint} "it does not compile with ${tried}: see ${log}" PARENT_SCOPE)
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
    "_gpustack_set(\${answer} errors \" error[probe-unavailable]: ${code}\\n   fix  ${fix}\")\n"
  )
endfunction()
