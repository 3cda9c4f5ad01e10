file(WRITE "${WORK}/image.tar" "x")
file(WRITE "${WORK}/layers/manifest.json" "{}")
file(WRITE "${WORK}/venv/pyvenv.cfg" "")
file(MAKE_DIRECTORY "${WORK}/venv/lib" "${WORK}/image/etc")
foreach(
  row
  IN
  ITEMS
    "absent|does not exist"
    "image.tar|is a file"
    "layers|holds no system"
    "venv|is a Python environment"
)
  string(REPLACE "|" ";" row "${row}")
  list(POP_FRONT row root cause)
  run(EXIT 2 "${DOCTOR}" --root ${root})
  expect_in("${OUTPUT}" "--root ${root} ${cause}")
endforeach()
run(EXIT 2 "${DOCTOR}" --env PATH)
expect_in("${OUTPUT}" "--env takes NAME=VALUE")

# Nothing of this machine counts: not its files, by a link or by "..", and not its variables.
make_link(/bin/sh "${WORK}/image/link")
make_link(loop "${WORK}/image/loop")
foreach(path IN ITEMS /bin/sh /../../../../../../../../../../bin/sh)
  run(EXIT 2 "${DOCTOR}" --root image ${path})
  expect_in("${OUTPUT}" "does not exist in that root")
endforeach()
run(EXIT 1 "${DOCTOR}" --root image /link /loop)
expect_in("${OUTPUT}" "/link is a link" "/loop is a link")

stand_in_toolkit("${WORK}/image/opt/toolkit" 12.4)
set(ENV{CUDA_HOME} /opt/toolkit)
run("${DOCTOR}" --root image)
expect_in("${OUTPUT}" "CUDA toolkit none")
run(EXIT 1 "${DOCTOR}" --root image --env CUDA_HOME=/opt/toolkit --driver 470)
expect_in("${OUTPUT}" "driver-too-old" "12.4.1 /opt/toolkit ")
expect_not_in("${OUTPUT}" "${WORK}")

# What a multi-stage build gets wrong: a stub on the search path, no loader, and a venv without its Python.
stand_in_sonames("${WORK}/image/opt/stubs" cuda.so.1)
stand_in_binary("${WORK}/image/app" PROGRAM SOURCE "int main(void) { return 0; }" CODE sm_80)
file(WRITE "${WORK}/image/venv/pyvenv.cfg" "home = /usr/bin\n")
file(MAKE_DIRECTORY "${WORK}/image/venv/lib/python3.11/site-packages")
make_link(/usr/bin/python3 "${WORK}/image/venv/bin/python")
run(EXIT 1 "${DOCTOR}" --root image --gpu A100 --env LD_LIBRARY_PATH=/opt/stubs /app /venv)
expect_in("${OUTPUT}" "error[driver-stub]" "inside that system" "/ld-linux" "the Python of /venv is a link")

# A library that the image lacks is named by its packages, and one that was unpacked is found.
file(MAKE_DIRECTORY "${WORK}/other/etc")
stand_in_cudnn("${WORK}/cudnn" 9.1.0 CUDA 12.4)
stand_in_binary("${WORK}/other/libapp.so" CODE sm_80 LINK "${WORK}/cudnn/lib/libcudnn.so.9")
run(EXIT 1 "${DOCTOR}" --root other /libapp.so)
expect_in("${OUTPUT}" "nvidia-cudnn-cu" "cudnn for conda")
file(COPY "${WORK}/cudnn" DESTINATION "${WORK}/other/opt")
run(EXIT 1 "${DOCTOR}" --root other /libapp.so)
expect_in("${OUTPUT}" "LD_LIBRARY_PATH=/opt/cudnn/lib")
run("${DOCTOR}" --root other --allow all)
expect_in("${OUTPUT}" "That system")
