run(sh -c "echo in | \"$0\" run -- sh -c 'cat && echo out of memory >&2'" "${DOCTOR}")
expect_equal("${OUTPUT}" "in\nout of memory\n")
expect_equal("${ERRORS}" "out of memory\n")
run(EXIT 7 "${DOCTOR}" run --report report.json -- sh -c "echo CUDA out of memory && exit 7")
expect_in("${ERRORS}" "no fault of the CUDA stack")
file(READ "${WORK}/report.json" REPORT)
expect_only(error not-the-stack)
run(EXIT 127 "${DOCTOR}" run -- ./absent)
expect_in("${ERRORS}" "cannot run ./absent")

# A signal reaches the command, and one that ends the command ends the doctor.
file(
  WRITE "${WORK}/waits.sh"
  "trap 'exit 42' TERM\nkill -TERM $PPID\nwhile :\ndo sleep 0.05\ndone\n"
)
run(EXIT 42 "${DOCTOR}" run -- sh waits.sh)
run(EXIT "Segmentation fault" "${DOCTOR}" run -- sh -c "kill -SEGV $$")

# Output that is lost is a failure. The command still does all its work, as it would alone.
file(WRITE "${WORK}/prints.sh" "seq 100000\necho done > finished\nexit $1\n")
set(to_file "\"$0\" run --report report.json -- sh prints.sh $1 > $2")
run(sh -c "${to_file}" "${DOCTOR}" 0 /dev/null)
file(READ "${WORK}/report.json" REPORT)
expect_field(verdict ok)
file(REMOVE "${WORK}/finished")
run(EXIT 1 sh -c "${to_file}" "${DOCTOR}" 0 /dev/full)
expect_in("${ERRORS}" "cannot write the command's output: No space left on device")
expect_exists("${WORK}/finished")
file(READ "${WORK}/report.json" REPORT)
expect_field(verdict unexamined)
run(EXIT 5 sh -c "${to_file}" "${DOCTOR}" 5 /dev/full)
run(EXIT 1 "${DOCTOR}" run --report /dev/full -- true)
expect_in("${ERRORS}" "cannot write /dev/full")

# What the command leaves running is not disturbed. It waits until the doctor has ended.
file(
  WRITE "${WORK}/leaves.sh"
  "doctor=$PPID\n(while kill -0 $doctor 2>/dev/null\ndo sleep 0.05\ndone\n/bin/echo later) &\n"
)
run(sh -c "\"$0\" run -- sh leaves.sh | cat" "${DOCTOR}")
expect_equal("${OUTPUT}" "later\n")
