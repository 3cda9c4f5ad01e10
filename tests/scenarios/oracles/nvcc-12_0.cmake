need_toolchains(conda-12.0)
expect_agreement_with_nvcc("${TOOLCHAINS}/conda-12.0")
