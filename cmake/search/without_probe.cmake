# --- Keeping a choice where there is no probe to report on it ---

# Sets `out` to the choice of this call of that `kind`, with its candidates in order. Calls may differ
# in their inputs, so each is kept apart. A call that is new to a configured tree starts from the first.
function(_gpustack_order_for_call out name kind asks)
  set_property(GLOBAL APPEND PROPERTY _GpuStack_calls_${kind}_${name} call)
  get_property(calls GLOBAL PROPERTY _GpuStack_calls_${kind}_${name})
  list(LENGTH calls number)
  set(key ${kind}_${name}_${number})
  set(source_key ${key})
  get_property(has_forgotten GLOBAL PROPERTY _GpuStack_has_forgotten)
  if(NOT _GpuStack_kept_${key}_state AND DEFINED CACHE{CMAKE_CACHEFILE_DIR} AND NOT has_forgotten)
    set(source_key ${kind}_${name}_1)
  endif()
  _gpustack_open_choice(choice ${key} ${source_key})
  _gpustack_read_library_inputs(${choice} ${name} "${asks}")
  _gpustack_order_candidates(${name} ${choice} TRUE)
  set(${out} ${choice} PARENT_SCOPE)
endfunction()

# Sets `out` to "cuDNN 9.19.0 in /usr", or "no cuDNN" for no candidate.
function(_gpustack_describe_candidate out out_identity name candidate)
  _gpustack_get(${name} TITLE)
  _gpustack_get("${candidate}" include library version root)
  set(${out} "no ${TITLE}" PARENT_SCOPE)
  if(candidate)
    set(${out} "${TITLE} ${version} in ${root}" PARENT_SCOPE)
  endif()
  _gpustack_identity_of(identity ${name} "${include}" "${library}")
  set(${out_identity} ${identity} PARENT_SCOPE)
endfunction()

# Says what has become of the kept copy, once in a run. A new tree would take the candidate `fresh`.
function(
  _gpustack_report_choice
  name
  choice
  chosen
  fresh
  is_quiet
)
  _gpustack_get(${name} TITLE)
  _gpustack_get(${choice} kept is_gone kept_version kept_root)
  get_property(has_told GLOBAL PROPERTY _GpuStack_has_told_of_${name})
  if(has_told OR (is_quiet AND NOT is_gone))
    return()
  endif()
  set_property(GLOBAL PROPERTY _GpuStack_has_told_of_${name} TRUE)
  _gpustack_describe_candidate(now unused ${name} "${chosen}")
  _gpustack_describe_candidate(other fresh_identity ${name} "${fresh}")
  _gpustack_describe_candidate(before kept_identity ${name} "${kept}")
  if(is_gone AND chosen)
    set(before "${TITLE} ${kept_version} in ${kept_root}")
    message(WARNING " ${before}, which this build tree had chosen, is gone; it now has ${now}")
  elseif(NOT kept OR kept_identity STREQUAL fresh_identity)
    return()
  elseif(chosen STREQUAL kept OR (fresh AND NOT chosen))
    set(refresh "to choose again, configure with -DGPUSTACK_REFRESH=ON")
    message(STATUS "This build tree keeps ${before}; a new one would have ${other}: ${refresh}")
  endif()
endfunction()
