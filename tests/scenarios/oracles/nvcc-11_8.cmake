need_toolchains(debian-11.8 gcc-11)
expect_agreement_with_nvcc("${TOOLCHAINS}/debian-11.8/usr")
