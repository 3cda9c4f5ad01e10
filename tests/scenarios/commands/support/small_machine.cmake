# A machine whose PATH is only WORK/bin, so that no real sudo or apt-get is within reach.

function(stand_in_program path body)
  file(WRITE "${WORK}/${path}" "#!/bin/sh\n${body}\n")
  file(CHMOD "${WORK}/${path}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

# Only the package `git` is installed. WORK/calls records each use of sudo and apt-get.
function(small_machine user_id)
  foreach(
    name
    IN
    ITEMS dirname env getconf grep readlink
  )
    find_program(real_${name} ${name} PATHS /usr/bin /bin NO_DEFAULT_PATH REQUIRED)
    make_link("${real_${name}}" "${WORK}/bin/${name}")
  endforeach()
  stand_in_program(bin/id "echo ${user_id}")
  stand_in_program(bin/dpkg-query [[case "$*" in *" git") printf installed ;; esac]])
  foreach(name IN ITEMS sudo apt-get)
    stand_in_program(bin/${name} "echo ${name} \"$@\" >>'${WORK}/calls'")
  endforeach()
  set(ENV{PATH} "${WORK}/bin")
  set(ENV{CI_DIR} "${SOURCE_DIR}/ci")
endfunction()
