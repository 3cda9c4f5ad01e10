run_ldconfig()
stand_in_library("${WORK}/root/usr/lib/${CPU}-linux-gnu" cublas 13.1.0)
set(blas "${WORK}/root/usr/lib/${CPU}-linux-gnu/libcublas.so")
function(stand_in_wheel requirement run_path)
  file(
    WRITE "${WORK}/w/fast-1.0.dist-info/METADATA"
    "Name: fast\nVersion: 1.0\nRequires-Dist: ${requirement}\n"
  )
  stand_in_binary("${WORK}/w/fast/_core.so" PTX 9.0 CODE sm_80 LINK "${blas}" "-Wl,-rpath,$ORIGIN/${run_path}")
endfunction()
stand_in_wheel("nvidia-cublas>=13.1,<14" ../nvidia/cu13/lib)
doctor(0 w --strict)
expect_field("examined 0 runs_on" "8.0;8.6;8.9")
doctor(1 w --gpu T4)
expect_only(error gpu-not-covered fast/_core.so)
stand_in_wheel(nvidia-cublas-cu12 ../nvidia/cu13/lib)
doctor(1 w)
expect_only(error library-not-loadable "no requirement of fast 1.0 brings" "nvidia-cublas>=13,<14")
stand_in_wheel(nvidia-cublas ../nvidia/cublas/lib)
doctor(1 w)
expect_only(error library-not-loadable "no run path to nvidia/cu13/lib")

# The builder's own CUDA hides the same gap in a program.
stand_in_program(LINK "${blas}")
doctor(0 app --gpu T4)
doctor(1 app --gpu T4 --isolated)
expect_only(error library-not-loadable libcublas.so.13)

file(WRITE "${WORK}/fast.whl" "PK")
doctor(2 fast.whl)
expect_in("${OUTPUT}" "python3 -m zipfile -e fast.whl")
