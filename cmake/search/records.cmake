# --- Records ---
#
# CMake has no structures. A record is a name for a group of global properties, its fields. Functions
# pass that name, and a field that was never set is empty.

# Sets a variable for each of the fields.
function(_gpustack_get _record)
  foreach(_field IN LISTS ARGN)
    get_property(_value GLOBAL PROPERTY _gpustack_${_record}_${_field})
    set(${_field} "${_value}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets a field for each of the variables.
function(_gpustack_save _record)
  foreach(_field IN LISTS ARGN)
    set_property(GLOBAL PROPERTY _gpustack_${_record}_${_field} "${${_field}}")
  endforeach()
endfunction()

function(_gpustack_set record field value)
  set_property(GLOBAL PROPERTY _gpustack_${record}_${field} "${value}")
endfunction()

function(_gpustack_append record field)
  set_property(GLOBAL APPEND PROPERTY _gpustack_${record}_${field} ${ARGN})
endfunction()

# Sets `out` to the name of an empty record: <kind>_1, then <kind>_2, and so on.
function(_gpustack_new_record out kind)
  _gpustack_get(${kind} count)
  math(EXPR count "0${count} + 1")
  _gpustack_save(${kind} count)
  set(${out} ${kind}_${count} PARENT_SCOPE)
endfunction()
