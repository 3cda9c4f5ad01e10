# The device link of a target with picked sources, to which CMake gives no architectures.

function(_gpustack_add_device_link_flags target property architectures)
  _gpustack_architecture_flags(flags "${architectures}")
  string(REPLACE "," "$<COMMA>" flags "${flags}")
  list(TRANSFORM flags REPLACE ".+" "$<DEVICE_LINK:\\0>")
  set_property(TARGET "${target}" APPEND PROPERTY ${property} ${flags})
endfunction()

# Without the policy, a device link gets no link options, and would drop all kernels in silence. Only an
# expression can read a target's policy, and an unknown expression is its only way to fail.
function(_gpustack_require_device_link_options target)
  _gpustack_perhaps_linked(reached "${target}")
  foreach(each IN LISTS reached)
    get_property(is_separable TARGET "${each}" PROPERTY CUDA_SEPARABLE_COMPILATION)
    get_property(type TARGET "${each}" PROPERTY TYPE)
    if(is_separable AND (each STREQUAL target OR type MATCHES "^(STATIC|OBJECT)"))
      set(
        error
        "gpustack_target_sources() needs cmake_policy(SET CMP0105 NEW) before ${target} is added"
      )
      set(guard "$<$<NOT:$<TARGET_POLICY:CMP0105>>:$<${error}>>")
      set_property(TARGET "${target}" APPEND PROPERTY COMPILE_DEFINITIONS "${guard}")
      return()
    endif()
  endforeach()
endfunction()

# The device link keeps only the architectures that it is told. A library leaves it to its users.
function(_gpustack_set_device_link_architectures target own)
  _gpustack_require_device_link_options("${target}")
  get_property(is_separable TARGET "${target}" PROPERTY CUDA_SEPARABLE_COMPILATION)
  set(answers "")
  if(is_separable)
    _gpustack_picked_answers(answers "${target}")
  endif()
  get_property(type TARGET "${target}" PROPERTY TYPE)
  set(linked "${own}")
  foreach(answer IN LISTS answers)
    _gpustack_get(${answer} selection device_link)
    if(type MATCHES "^(STATIC|OBJECT)")
      _gpustack_add_device_link_flags("${target}" INTERFACE_LINK_OPTIONS "${device_link}")
    endif()
    # The target's own list may not be the tree's.
    set(entries "${selection}")
    _gpustack_ask_about_stack(answer select entries own)
    _gpustack_get(${answer} device_link)
    list(APPEND linked ${device_link})
  endforeach()
  _gpustack_add_device_link_flags("${target}" LINK_OPTIONS "${linked}")
endfunction()
