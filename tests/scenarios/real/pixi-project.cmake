need_toolchains(pixi)
set(ENV{PATH} "${TOOLCHAINS}/pixi/bin:$ENV{PATH}")
set(ENV{CONDA_OVERRIDE_CUDA} 12.9) # pixi's own way to install for a machine with a driver.
file(
  WRITE "${WORK}/app/pixi.toml"
  [[
[workspace]
channels = ["conda-forge"]
platforms = ["linux-64"]
conda-pypi-map = {}
[feature.gpu.system-requirements]
cuda = "12"
[feature.gpu.dependencies]
"llama.cpp" = { version = "7880", build = "cuda12*" }
[environments]
gpu = ["gpu"]
]]
)
run(pixi install --manifest-path app --all)
set(target --gpu L4 --driver 580)
run("${DOCTOR}" app ${target} --strict)
expect_in("${OUTPUT}" "llama-cli")

set(prefix "${WORK}/app/.pixi/envs/gpu")
file(GLOB cublas "${prefix}/targets/*/lib/libcublas.so.12.*")
file(REMOVE ${cublas})
run(ldd "${prefix}/bin/llama-cli")
expect_in("${OUTPUT}" "libcublas.so.12 => not found")
run(EXIT 1 "${DOCTOR}" app ${target} --json)
set(REPORT "${OUTPUT}")
expect_only(error library-not-loadable llama-cli "pixi reinstall")
run(sh -c "${FIX}")
run(pixi install --manifest-path app --all)
run(ldd "${prefix}/bin/llama-cli")
expect_in("${OUTPUT}" "libcublas.so.12 => ${prefix}")
run("${DOCTOR}" app ${target} --strict)
file(REMOVE_RECURSE "${WORK}/app" "${WORK}/home")
