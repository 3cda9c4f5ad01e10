need_toolchains(wheels-newest)
expect_agreement_with_nvcc("${TOOLCHAINS}/wheels-newest")
