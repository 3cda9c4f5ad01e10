stand_in_nccl("${WORK}/nccl" 2.20.0)
file(
  WRITE "${WORK}/nccl/include/nccl.h"
  "#define NCCL_MAJOR 2\r\n# define\tNCCL_MINOR  20\r\n#define NCCL_PATCH 0\r\n"
)
module_project(NCCL 2.20.0 EXACT REQUIRED)
configure(-DNCCL_ROOT=${WORK}/nccl)
expect_variable(NCCL_VERSION_PATCH 0)
