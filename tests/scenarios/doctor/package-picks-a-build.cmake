run_ldconfig()
stand_in_bare_torch("void c10_now(void) {}")
file(WRITE "${SITE}/torch/__init__.py" "")
function(uses_torch path symbol)
  stand_in_binary(
    "${SITE}/${path}" SOURCE "void ${symbol}(void); void f(void) { ${symbol}(); }"
    LINK "${SITE}/torch/lib/libc10.so" "-Wl,-rpath,$ORIGIN/../torch/lib" ${ARGN}
  )
endfunction()

# One for each release of the framework.
uses_torch(addon/libaddon_torch25.so c10_before)
uses_torch(addon/libaddon_torch26.so c10_now)
file(
  WRITE "${SITE}/addon/__init__.py"
  "import ctypes\nrelease = 26\nctypes.CDLL(f'{__path__[0]}/libaddon_torch{release}.so')\n"
)
real_import(0 addon)
expect_quiet(venv --gpu A100)
uses_torch(addon/libaddon_torch26.so c10_before)
real_import(1 addon)
doctor(1 venv --gpu A100)
expect_only(error symbol-missing libaddon_torch26.so c10_before)
file(REMOVE_RECURSE "${SITE}/addon")

# One for each major of another library, of which it takes the first that loads.
foreach(major IN ITEMS 4 5 6)
  stand_in_sonames("${WORK}/video" video.so.${major})
  uses_torch(codec/libcodec${major}.so c10_now "${WORK}/video/libvideo.so.${major}" "-Wl,-rpath,${WORK}/video")
endforeach()
file(
  WRITE "${SITE}/codec/__init__.py"
  "import ctypes
for major in (6, 5, 4):
  try:
    ctypes.CDLL(f'{__path__[0]}/libcodec{major}.so')
    break
  except OSError:
    pass
else:
  raise ImportError()
"
)
uses_torch(codec/libcodec5.so c10_before "${WORK}/video/libvideo.so.5" "-Wl,-rpath,${WORK}/video")
file(REMOVE "${WORK}/video/libvideo.so.4" "${WORK}/video/libvideo.so.6")
real_import(1 codec)
doctor(1 venv --gpu A100)
expect_only(error symbol-missing libcodec5.so c10_before)
uses_torch(codec/libcodec5.so c10_now "${WORK}/video/libvideo.so.5" "-Wl,-rpath,${WORK}/video")
real_import(0 codec)
expect_quiet(venv --gpu A100)
file(REMOVE "${WORK}/video/libvideo.so.5")
real_import(1 codec)
doctor(1 venv --gpu A100)
expect_only(error library-not-loadable libvideo.so.6 "other major releases")
file(REMOVE_RECURSE "${SITE}/codec")

# A package for each CUDA major, which a third requires and chooses between.
stand_in_sonames("${WORK}/builder" cudart.so.13)
stand_in_module(link_cu12/_C.so CODE sm_80)
stand_in_module(link_cu13/_C.so CODE sm_80 LINK "${WORK}/builder/libcudart.so.13")
stand_in_package(link-cu12 1.0 REQUIRES torch FILES link_cu12/_C.so)
stand_in_package(link-cu13 1.0 REQUIRES torch FILES link_cu13/_C.so)
doctor(1 venv --gpu A100)
expect_only(error cuda-version-mismatch link-cu13)
stand_in_package(link 1.0 REQUIRES link-cu12 link-cu13)
expect_quiet(venv --gpu A100)

# A file for each CUDA release, but none for the framework's.
foreach(release IN ITEMS 118 121 124)
  uses_torch(bits/libbits_cuda${release}.so c10_now)
endforeach()
stand_in_package(bits 0.4 REQUIRES torch FILES bits/libbits_cuda118.so bits/libbits_cuda121.so)
expect_quiet(venv --gpu A100)
file(REMOVE "${SITE}/bits/libbits_cuda124.so")
doctor(0 venv --gpu A100)
expect_only(warning cuda-version-mismatch "bits 0.4 has no build for CUDA 12.4")
expect_in("${FIX}" "'bits>0.4'")
