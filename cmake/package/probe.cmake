# Questions to the probe. A request is lines of key=value, and an answer is a record.

# Appends a line to the variable `_lines`.
function(_gpustack_put _lines _key _value)
  string(REPLACE "%" "%25" _value "${_value}")
  string(REPLACE "\n" "%0A" _value "${_value}")
  set(${_lines} "${${_lines}}${_key}=${_value}\n" PARENT_SCOPE)
endfunction()

# Appends a line for each variable that is set, with `_prefix` and its name as the key.
function(_gpustack_put_variables _out _prefix)
  set(_text "${${_out}}")
  foreach(_name IN LISTS ARGN)
    if(NOT "${${_name}}" MATCHES "^$|(^|-)NOTFOUND$")
      _gpustack_put(_text "${_prefix}${_name}" "${${_name}}")
    endif()
  endforeach()
  set(${_out} "${_text}" PARENT_SCOPE)
endfunction()

# Sets `out_complaint` to nothing if that probe has answered.
function(_gpustack_try_probe out_complaint probe verb file)
  _gpustack_get(run id)
  file(REMOVE "${file}.cmake")
  execute_process(
    COMMAND "${probe}" ${verb} "${file}" "${id}"
    RESULT_VARIABLE result
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  if(result STREQUAL "0" AND EXISTS "${file}.cmake")
    _gpustack_save(package probe)
    set(${out_complaint} "" PARENT_SCOPE)
  elseif(result STREQUAL "73")
    # The probe is sound, and another one would fail in the same way.
    set(fix "free some space there, or use another build directory")
    message(FATAL_ERROR " GpuStack ${output}   fix  ${fix}")
  else()
    string(REGEX MATCH "[^\n]+" output "${output}")
    set(${out_complaint} "${probe} gave no answer (${result}) ${output}" PARENT_SCOPE)
  endif()
endfunction()

# Runs the probe that was named, else the shipped one, else one built for this tree.
function(_gpustack_run_probe verb file)
  _gpustack_get(package probe shipped_probe)
  if(probe STREQUAL "")
    _gpustack_read_paths(probe GPUSTACK_PROBE)
  endif()
  set(fix "unset GPUSTACK_PROBE, or point it at the gpustack-probe of this release")
  set(complaint "there is none")
  if(NOT probe STREQUAL "")
    _gpustack_try_probe(complaint "${probe}" ${verb} "${file}")
  elseif(EXISTS "${shipped_probe}")
    _gpustack_try_probe(complaint "${shipped_probe}" ${verb} "${file}")
  endif()
  if(complaint AND probe STREQUAL "")
    set(fix "name a C++17 compiler for this machine with -DGPUSTACK_PROBE_COMPILER=<program>")
    _gpustack_build_probe(probe complaint)
    if(NOT complaint)
      _gpustack_try_probe(complaint "${probe}" ${verb} "${file}")
    endif()
  endif()
  if(complaint)
    _gpustack_answer_without_probe("${file}" "${complaint}" "${fix}")
  endif()
endfunction()

# The file's code fills the record that `answer` names.
function(_gpustack_read_answer answer file)
  include("${file}.cmake")
  _gpustack_save(${answer} file)
endfunction()

# Sets `out` to the answer. src/probe/main.cpp lists the verbs. A question that has had a sound answer in
# this run gets that answer again.
function(_gpustack_ask out verb request)
  string(MD5 question "${verb} ${request}")
  _gpustack_get(question_${question} answer)
  if(answer STREQUAL "")
    _gpustack_new_record(answer ${verb})
    set(file "${CMAKE_BINARY_DIR}/gpustack/probe/${answer}")
    _gpustack_write_if_changed("${file}" "${request}")
    _gpustack_run_probe(${verb} "${file}")
    _gpustack_read_answer(${answer} "${file}")
    _gpustack_get(${answer} errors)
    if(errors STREQUAL "")
      _gpustack_save(question_${question} answer)
    endif()
  endif()
  set(${out} ${answer} PARENT_SCOPE)
endfunction()

# The same for a question about the toolkit that the run has chosen. The further arguments name the
# variables that hold its own part.
function(_gpustack_ask_about_stack _out _verb)
  set(_request "")
  _gpustack_put_variables(_request "${_verb}." ${ARGN})
  _gpustack_get(run first_request)
  _gpustack_describe_earlier_choices(_earlier)
  _gpustack_ask(_answer ${_verb} "${first_request}${_earlier}${_request}")
  set(${_out} ${_answer} PARENT_SCOPE)
endfunction()

# Makes the report that came with an answer the tree's own.
function(_gpustack_publish_report answer)
  _gpustack_get(${answer} file)
  _gpustack_set(run published "${file}")
  file(READ "${file}.json" report)
  _gpustack_write_if_changed("${CMAKE_BINARY_DIR}/gpustack/report.json" "${report}")
endfunction()

# Whether `text` is new to this run. Later calls repeat much of what the first one said.
function(_gpustack_is_news out text)
  string(REGEX REPLACE " +" " " text "${text}")
  string(MD5 id "${text}")
  _gpustack_get(text_${id} is_printed)
  _gpustack_set(text_${id} is_printed TRUE)
  string(COMPARE EQUAL "${is_printed}" "" is_news)
  set(${out} ${is_news} PARENT_SCOPE)
endfunction()

# Prints those kinds of an answer's texts: summary, notes or warnings.
function(_gpustack_print answer)
  _gpustack_get(package version)
  set(heading "GpuStack ${version}")
  foreach(kind IN LISTS ARGN)
    _gpustack_get(${answer} ${kind})
    foreach(field IN LISTS ${kind})
      _gpustack_get(${answer} ${field})
      _gpustack_is_news(is_news "${${field}}")
      if(NOT is_news)
        continue()
      elseif(kind STREQUAL "warnings")
        message(WARNING "${${field}}")
        set_property(GLOBAL APPEND_STRING PROPERTY _gpustack_run_printed_warnings "${${field}}\n")
      elseif(kind STREQUAL "notes")
        message(STATUS "${${field}}")
      else()
        if(heading)
          message(STATUS "${heading}")
          set(heading "")
        endif()
        message(STATUS "  ${${field}}")
      endif()
    endforeach()
  endforeach()
endfunction()

# Prints an answer's findings. An error makes the run fail as it ends.
function(_gpustack_print_findings answer)
  _gpustack_print(${answer} notes warnings)
  _gpustack_get(${answer} errors)
  if(NOT errors STREQUAL "")
    message(SEND_ERROR "${errors}")
  endif()
endfunction()
