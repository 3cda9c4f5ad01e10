need_toolchains(python-tools)
set(ENV{PATH} "${TOOLCHAINS}/python-tools/bin:$ENV{PATH}")
file(
  WRITE "${WORK}/app/pyproject.toml"
  [[
[project]
name = "app"
version = "1"
requires-python = ">=3.10"
dependencies = ["onnxruntime-gpu==1.22.0"]
[dependency-groups]
dev = ["onnxruntime==1.22.0"]
]]
)
run(uv sync --project app)
set(target --gpu A100 --driver 580)
run(uv pip install --python app/.venv --reinstall --no-deps onnxruntime==1.22.0)
set(
  has_cuda
  "import onnxruntime\nassert 'CUDAExecutionProvider' in onnxruntime.get_available_providers()"
)
run(EXIT 1 app/.venv/bin/python -c "${has_cuda}")

run(EXIT 1 "${DOCTOR}" app ${target} --json)
set(REPORT "${OUTPUT}")
expect_finding(error package-conflict "uv remove")
run(sh -c "${FIX}")
run(uv sync --project app)
run(app/.venv/bin/python -c "${has_cuda}")

run(EXIT 1 "${DOCTOR}" app ${target} --json)
set(REPORT "${OUTPUT}")
expect_finding(error library-not-loadable "uv add")
run(sh -c "${FIX}")
run(uv sync --project app)
run("${DOCTOR}" app ${target} --strict)
file(REMOVE_RECURSE "${WORK}/app" "${WORK}/home")
