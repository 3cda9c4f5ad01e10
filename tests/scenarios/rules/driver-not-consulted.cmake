use_toolkit(13.0)
use_driver(580.65.06 13000 GPUS 86)
package_project()
foreach(
  option
  IN
  ITEMS
    GPUSTACK_DETECT=OFF
    GPUSTACK_TARGET_GPUS=T4
    GPUSTACK_TARGET_DRIVER=580
    CMAKE_SYSTEM_NAME=Linux
)
  configure(FRESH -D${option})
  expect_absent("${WORK}/driver.calls")
endforeach()
