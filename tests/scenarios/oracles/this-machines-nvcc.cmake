need_real_stack()
expect_agreement_with_nvcc("${REAL_CUDA}")
