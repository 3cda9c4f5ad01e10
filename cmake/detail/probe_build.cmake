# Compiles the probe for the machine that CMake runs on, once for each build tree.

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
  _gpustack_paths_in(folders ENV{PATH})
  foreach(
    name
    IN
    ITEMS c++ g++ clang++ cl.exe g++.exe clang++.exe
  )
    foreach(folder IN LISTS folders)
      if(EXISTS "${folder}/${name}")
        list(APPEND compilers "${folder}/${name}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES compilers)
  set(${out} "${compilers}" PARENT_SCOPE)
endfunction()

# Runs a command in `folder` and adds what it says to the log there. Sets `worked`.
function(_gpustack_probe_step folder)
  execute_process(
    COMMAND ${ARGN}
    WORKING_DIRECTORY "${folder}"
    RESULT_VARIABLE result
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  list(JOIN ARGN " " command)
  file(APPEND "${folder}/build.log" "${command}\n${output}result: ${result}\n\n")
  string(COMPARE EQUAL "${result}" "0" worked)
  set(worked ${worked} PARENT_SCOPE)
endfunction()

# One unit without optimisation compiles fastest, and the probe mostly waits for the disk.
function(_gpustack_compile_probe compiler folder source_dir probe)
  if(compiler MATCHES "(^|/|-)[Cc][Ll](\\.[Ee][Xx][Ee])?$")
    _gpustack_probe_step(
      "${folder}" "${compiler}" /nologo /std:c++17 /EHsc /utf-8 /bigobj "/I${source_dir}" probe.cpp
      "/Fe${probe}" shell32.lib
    )
  else()
    _gpustack_probe_step(
      "${folder}" "${compiler}" -std=c++17 -O0 -w -pipe -fno-exceptions "-I${source_dir}" -c probe.cpp -o probe.o
    )
    if(worked)
      set(link "${compiler}" probe.o -o "${probe}")
      if(CMAKE_HOST_WIN32)
        list(APPEND link -static -lshell32)
      else()
        list(APPEND link -ldl)
      endif()
      # With its own C++ runtime, it starts faster and whatever is on LD_LIBRARY_PATH.
      _gpustack_probe_step("${folder}" ${link} -static-libstdc++ -static-libgcc)
      if(NOT worked)
        _gpustack_probe_step("${folder}" ${link})
      endif()
    endif()
  endif()
  set(worked ${worked} PARENT_SCOPE)
endfunction()

# Sets `out_probe` to the program, or to nothing and `out_complaint` to why.
function(_gpustack_build_probe out_probe out_complaint)
  _gpustack_recall(version)
  get_filename_component(source_dir "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../src" ABSOLUTE)
  set(folder "${CMAKE_BINARY_DIR}/gpustack/probe/build")
  set(probe "${folder}/gpustack-probe")
  if(CMAKE_HOST_WIN32)
    string(APPEND probe ".exe")
  endif()
  set(${out_probe} "${probe}" PARENT_SCOPE)

  _gpustack_list_sources(sources "${source_dir}" "${CMAKE_HOST_WIN32}" base binary model observe rules report probe)
  set(stamp "${version} ${GPUSTACK_PROBE_COMPILER}")
  set(unit "#define GPUSTACK_BUILD_VERSION \"${version}\"\n")
  foreach(source IN LISTS sources)
    file(MD5 "${source_dir}/${source}" hash)
    string(APPEND stamp " ${hash}")
    if(source MATCHES "\\.cpp$")
      string(APPEND unit "#include \"${source}\"\n")
    endif()
  endforeach()
  string(MD5 stamp "${stamp}")
  if(EXISTS "${probe}" AND EXISTS "${folder}/${stamp}")
    return()
  endif()

  file(REMOVE_RECURSE "${folder}")
  file(WRITE "${folder}/probe.cpp" "${unit}")
  _gpustack_probe_compilers(compilers)
  if(NOT GpuStack_FIND_QUIETLY)
    message(STATUS "Compiling GpuStack's probe, once for this build tree")
  endif()
  foreach(compiler IN LISTS compilers)
    _gpustack_compile_probe("${compiler}" "${folder}" "${source_dir}" "${probe}")
    if(worked)
      file(TOUCH "${folder}/${stamp}")
      return()
    endif()
  endforeach()
  set(${out_probe} "" PARENT_SCOPE)
  if(compilers STREQUAL "")
    set(${out_complaint} "there is no C++ compiler on PATH" PARENT_SCOPE)
  else()
    list(JOIN compilers ", " compilers)
    set(
      ${out_complaint}
      "it does not compile with ${compilers}: see ${folder}/build.log"
      PARENT_SCOPE
    )
  endif()
endfunction()
