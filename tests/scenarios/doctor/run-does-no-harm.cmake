# Seeded commands leave the same files, output and status with and without `run`.
need_program(python python3)
run("${python}" "${SOURCE_DIR}/tests/harness/random_commands.py" "${DOCTOR}" "${WORK}" 100)
