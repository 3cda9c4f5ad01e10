need_toolchains(actionlint)
file(WRITE "${WORK}/actionlint.yaml" "self-hosted-runner:\n  labels: [gpu]\n")
run("${TOOLCHAINS}/actionlint/bin/actionlint" -config-file actionlint.yaml "${SOURCE_DIR}/.github/workflows/ci.yml"
  "${SOURCE_DIR}/.github/workflows/refresh.yml"
)
run("${SOURCE_DIR}/ci/matrix" --list)
string(JSON first GET "${OUTPUT}" 0)
expect_equal("${first}" wheels-13.0)
