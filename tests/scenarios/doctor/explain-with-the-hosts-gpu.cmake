# nvidia-smi was run on the host, and the program in a container.
file(WRITE "${WORK}/root/.dockerenv" "")
run_ldconfig()
stand_in_program(CODE sm_80)
file(
  WRITE "${WORK}/log"
  "Driver Version: 580.65.06\nGPU 0: NVIDIA A100-SXM4-80GB\n"
  "CUDA driver version is insufficient for CUDA runtime version\n"
)
use_driver(580.65.06 13000 INIT 34)
doctor(1 explain --log log app)
expect_only(error driver-stub)
expect_field("findings 0 confirmed" ON)
# With no PATH, the text may be anyone's. Its own driver is too new to be the cause.
doctor(1 explain --log log)
expect_only(error driver-missing)
expect_field("findings 0 confirmed" OFF)
use_driver(580.65.06 13000 GPUS 80)
doctor(1 explain --log log app)
expect_only(error not-recognised "rule out" "the driver works here")
