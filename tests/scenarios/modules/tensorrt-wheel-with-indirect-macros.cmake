stand_in_tensorrt("${WORK}/venv/lib/python3.12/site-packages" 10.11.0 WHEEL LIB tensorrt_libs INCLUDE NONE)
file(WRITE "${WORK}/headers/NvInfer.h" "")
file(
  WRITE "${WORK}/headers/NvInferVersion.h"
  "#define TRT_MAJOR_ENTERPRISE 10\r\n#define TRT_MINOR_ENTERPRISE 11\r\n#define TRT_PATCH_ENTERPRISE 0\r\n"
  "#define NV_TENSORRT_MAJOR TRT_MAJOR_ENTERPRISE //!< The major.\r\n"
  "#define NV_TENSORRT_MINOR TRT_MINOR_ENTERPRISE\r\n#define NV_TENSORRT_PATCH TRT_PATCH_ENTERPRISE\r\n"
)
set(ENV{VIRTUAL_ENV} "${WORK}/venv")
module_project(TensorRT REQUIRED)
configure(-DTensorRT_INCLUDE_DIR=${WORK}/headers)
expect_variable(TensorRT_VERSION 10.11.0)
expect_variable(TensorRT_LIBRARY "${WORK}/venv/lib/python3.12/site-packages/tensorrt_libs/libnvinfer.so.10")
