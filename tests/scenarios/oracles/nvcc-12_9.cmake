need_toolchains(conda-12.9)
expect_agreement_with_nvcc("${TOOLCHAINS}/conda-12.9")
