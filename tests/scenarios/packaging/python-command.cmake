# The pip package's gpustack-doctor, with a stand-in for the native one.
need_program(PYTHON python3)
set(ENV{PYTHONPATH} "${SOURCE_DIR}/packaging/python")
run("${PYTHON}" -B -m unittest discover --verbose -s "${SOURCE_DIR}/packaging/python/tests")
expect_in("${OUTPUT}" test_the_limit_on_size OK)
