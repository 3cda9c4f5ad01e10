# Which of nvcc's targets gives each kind of code for a GPU.

# A GPU with older and newer relatives, to build for where there is none.
function(capability_for_most_kinds out targets)
  foreach(capability IN ITEMS 103 86 61)
    if(capability IN_LIST targets)
      set(${out} ${capability} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  list(GET targets 0 oldest)
  set(${out} ${oldest} PARENT_SCOPE)
endfunction()

macro(_keep_first kind code)
  if(NOT ${kind})
    set(${kind} ${code})
  endif()
endmacro()

# Sets a variable for each kind to its code, such as sm_86, or to NOTFOUND. `targets` ascend.
function(choose_code capability targets)
  set(
    kinds
    own
    lower_minor
    other_generation
    older_ptx
    newer_ptx
    own_a
    other_a
    own_f
    other_f
  )
  foreach(kind IN LISTS kinds)
    set(${kind} NOTFOUND)
  endforeach()
  math(EXPR gpu_generation "${capability} / 10")
  foreach(target IN LISTS targets)
    string(REGEX MATCH "^[0-9]+" number ${target})
    math(EXPR generation "${number} / 10")
    if(target STREQUAL "${capability}a")
      set(own_a sm_${target})
    elseif(target MATCHES "a$")
      # With PTX, which for any other target would run on a newer GPU.
      _keep_first(other_a sm_${target}+compute_${target})
    elseif(target MATCHES "f$")
      if(NOT generation EQUAL gpu_generation)
        _keep_first(other_f sm_${target}+compute_${target})
      elseif(number LESS_EQUAL capability)
        _keep_first(own_f sm_${target})
      endif()
    else()
      if(number LESS_EQUAL capability)
        _keep_first(older_ptx compute_${target})
      else()
        _keep_first(newer_ptx compute_${target})
      endif()
      if(NOT generation EQUAL gpu_generation)
        _keep_first(other_generation sm_${target})
      elseif(number LESS capability)
        _keep_first(lower_minor sm_${target})
      elseif(number EQUAL capability)
        set(own sm_${target})
      endif()
    endif()
  endforeach()
  foreach(kind IN LISTS kinds)
    set(${kind} ${${kind}} PARENT_SCOPE)
  endforeach()
endfunction()
