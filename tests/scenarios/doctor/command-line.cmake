run("${DOCTOR}" --help)
expect_in("${OUTPUT}" "gpustack-doctor advise" "Exit status")
run("${DOCTOR}" --version)
expect_in("${OUTPUT}" "gpustack-doctor ${PACKAGE_VERSION}")
run("${DOCTOR}" explain "error[driver-stub]:")
expect_in("${OUTPUT}" "Cause." "Fix." stubs)
set(
  lines
  "--jsno"
  "--gpu"
  "--gpu Amper"
  "--driver 12.2"
  "--allow driver-mising"
  "explain driver-stup"
  advice
  "advise T4"
)
set(
  answers
  --json?
  "needs a value"
  Ampere?
  "Driver Version"
  driver-missing?
  driver-stub?
  advise?
  "--gpu T4?"
)
foreach(line answer IN ZIP_LISTS lines answers)
  separate_arguments(line)
  run(EXIT 2 "${DOCTOR}" ${line})
  expect_in("${ERRORS}" "${answer}")
endforeach()
