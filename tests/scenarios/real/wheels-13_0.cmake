set(wheels wheels-13.0)
need_toolchains(${wheels})
include("${SOURCE_DIR}/tests/harness/toolkit_from_wheels.cmake")
