# test-projects/python-extension: built in isolation, repaired, installed and imported.
need_toolchains(python-tools glibc-2.17 wheels-13.0)
set(tools "${TOOLCHAINS}/python-tools/bin")
set(project "${SOURCE_DIR}/test-projects/python-extension")
set(without_cuda "${SOURCE_DIR}/ci/cells/without-cuda")
execute_process(COMMAND "${without_cuda}" true RESULT_VARIABLE result ERROR_QUIET)
if(NOT result EQUAL 0)
  skip("ci/cells/without-cuda cannot hide this machine's CUDA")
endif()

# By its URL, so that no index is asked for this name.
file(GLOB gpustack "${WORK}/../packaging.pip-wheel/packages/*.whl")
file(REAL_PATH "${gpustack}" gpustack)
file(WRITE "${WORK}/constraints.txt" "gpustack-cmake @ file://${gpustack}\n")
run(
  "${without_cuda}" "${tools}/pip" wheel --verbose --no-deps --no-cache-dir --build-constraint constraints.txt
  --wheel-dir built "${project}"
)
set(log "${OUTPUT}")
expect_not_in("${log}" "Compiling GpuStack's probe")
expect_not_in("${log}" "CMake Warning")

string(REGEX MATCH "dependencies = [^\n]*" dependencies "${log}")
file(READ "${project}/pyproject.toml" pyproject)
expect_in("${pyproject}" "${dependencies}")

string(REGEX MATCH "auditwheel repair [^\n]*" repair "${log}")
separate_arguments(repair UNIX_COMMAND "${repair}")
file(GLOB wheel "${WORK}/built/*.whl")
run("${without_cuda}" env "PATH=${tools}:$ENV{PATH}" ${repair} "${wheel}")
file(GLOB wheel "${WORK}/wheelhouse/edges-*manylinux*.whl")
file(ARCHIVE_EXTRACT INPUT "${wheel}" DESTINATION "${WORK}/unpacked")
file(GLOB_RECURSE binaries RELATIVE "${WORK}/unpacked" "${WORK}/unpacked/*.so*")
string(REGEX REPLACE "\\.[^;]*" "" binaries "${binaries}")
expect_equal("${binaries}" edges/_native)

# The build's environment is gone, so only the wheel's own requirements can serve it.
run("${tools}/python" -m venv --without-pip clean)
run("${tools}/uv" pip install --no-cache --python "${WORK}/clean" "${wheel}")
run("${without_cuda}" clean/bin/python -B "${project}/tests/host_test.py")
message(STATUS "${OUTPUT}")
expect_in("${OUTPUT}" /nvidia/cudnn/lib/libcudnn.so.9 /nvidia/cudnn/lib/libcudnn_graph.so.9)
string(REGEX MATCHALL "loaded [^\n]*" loaded "${OUTPUT}")
list(FILTER loaded EXCLUDE REGEX "/clean/lib/.*/nvidia/|/libcuda\\.|/libnvidia-")
expect_equal("${loaded}" "")
