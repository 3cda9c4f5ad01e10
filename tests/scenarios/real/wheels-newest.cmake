set(wheels wheels-newest)
need_toolchains(${wheels})
include("${SOURCE_DIR}/tests/harness/toolkit_from_wheels.cmake")
